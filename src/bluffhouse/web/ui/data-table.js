import { h } from "./dom.js";

/** Draw an HTML table with column titles. The first cell of each row is its heading.
 * @param {Child[]} titles @param {Child[][]} rows */
export function dataTable(titles, rows, kind = "plain") {
  const headings = titles.map((title) => h("th", { scope: "col" }, title));
  const lines = rows.map(([heading, ...cells]) =>
    h(
      "tr",
      h("th", { scope: "row" }, heading),
      cells.map((cell) => h("td", cell)),
    ),
  );
  return h(`table.standings.is-${kind}`, h("thead", h("tr", headings)), h("tbody", lines));
}
