// Each seat's accuracy, and how many of its moves were at fault.

import { dataTable } from "../ui/data-table.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { gradeBadge } from "./judgement.js";

const FAULTS = ["inaccuracy", "mistake", "blunder"];

/** Draw the review's table of each seat's accuracy, and how many inaccuracies, mistakes and blunders it made.
 * @param {Summary} summary @param {string[]} names */
export function standings(summary, names) {
  const titles = [
    ...["player", "accuracy"].map((key) => t(`review.column.${key}`)),
    ...FAULTS.map((grade) => [gradeBadge(grade), h("span.unseen", t(`review.column.${grade}`))]),
  ];
  const legend = FAULTS.map((grade) => h("span", gradeBadge(grade), ` ${t(`review.grade.${grade}`)} `));
  const rows = summary.seats.map(({ accuracy, grades }, seat) => [
    names[seat],
    accuracy === null ? "–" : Math.round(accuracy),
    ...FAULTS.map((grade) => grades[grade]),
  ]);
  return [
    dataTable(titles, rows),
    h("details", h("summary", t("review.how")), h("p.small", legend), h("p.small", t("review.method"))),
  ];
}
