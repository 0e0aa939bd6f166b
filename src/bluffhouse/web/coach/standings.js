// Each seat's accuracy, and how many of its moves were at fault.

import { h } from "../shared/dom.js";
import { t } from "../shared/text.js";
import { mark } from "./judgement.js";

const FAULTS = ["inaccuracy", "mistake", "blunder"];

/** @param {Summary} summary @param {string[]} names */
export function standings(summary, names) {
  const titles = [
    ...["player", "accuracy"].map((key) => h("th", { scope: "col" }, t(`review.column.${key}`))),
    ...FAULTS.map((grade) => h("th", { scope: "col" }, mark(grade), h("span.unseen", t(`review.column.${grade}`)))),
  ];
  const legend = FAULTS.map((grade) => h("span", mark(grade), ` ${t(`review.grade.${grade}`)} `));
  const rows = summary.seats.map(({ accuracy, grades }, seat) => {
    const cells = [accuracy === null ? "–" : Math.round(accuracy), ...FAULTS.map((grade) => grades[grade])];
    return h(
      "tr",
      h("th", { scope: "row" }, names[seat]),
      cells.map((cell) => h("td", cell)),
    );
  });
  return [
    h("table.standings", h("thead", h("tr", titles)), h("tbody", rows)),
    h("details", h("summary", t("review.how")), h("p.small", legend), h("p.small", t("review.method"))),
  ];
}
