// Each seat's accuracy, skill and luck.

import { h } from "../shared/dom.js";
import { percent } from "../shared/numbers.js";
import { t } from "../shared/text.js";

const COLUMNS = ["player", "accuracy", "skill", "luck", "result"];

/** @param {Summary} summary @param {string[]} names */
export function standings(summary, names) {
  const signed = (/** @type {number} */ share) => `${percent(share) > 0 ? "+" : ""}${percent(share)}`;
  const rows = summary.seats.map(({ accuracy, skill, luck, result }, seat) => {
    const cells = [accuracy === null ? "–" : Math.round(accuracy), signed(skill), signed(luck), `${percent(result)}%`];
    return h(
      "tr",
      h("th", { scope: "row" }, names[seat]),
      cells.map((cell) => h("td", cell)),
    );
  });
  return [
    h(
      "table.standings",
      h(
        "thead",
        h(
          "tr",
          COLUMNS.map((key) => h("th", { scope: "col" }, t(`review.column.${key}`))),
        ),
      ),
      h("tbody", rows),
    ),
    h("details", h("summary", t("review.how")), h("p.small", t("review.method"))),
  ];
}
