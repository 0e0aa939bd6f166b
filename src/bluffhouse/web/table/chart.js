// Points by round. Lines differ in dash as well as colour, and the numbers are there for a screen reader.

import { h } from "../shared/dom.js";
import { t } from "../shared/text.js";

const [WIDTH, HEIGHT, LEFT, TOP, RIGHT, BOTTOM] = [320, 150, 26, 10, 26, 20];
const DASHES = ["none", "7 4", "2 4", "10 4 2 4"];

/** @param {View["game"]} game @param {Result[]} known @param {string[]} names */
export function chart(game, known, names) {
  const results = known.filter(Boolean);
  if (results.length < 2) return null;
  const rounds = known.length;
  const top = Math.ceil(Math.max(1, ...results.flatMap(({ points }) => points)) / 10) * 10;
  const x = (/** @type {number} */ round) => LEFT + ((round - 1) / (rounds - 1)) * (WIDTH - LEFT - RIGHT);
  const y = (/** @type {number} */ points) => HEIGHT - BOTTOM - (points / top) * (HEIGHT - TOP - BOTTOM);
  /** @param {number} seat @param {string} points */
  const line = (seat, points) => h(`polyline.seat-${seat}`, { points, "stroke-dasharray": DASHES[seat] });
  const title = t("end.chart", { unit: t(`${game.name}.unit`) });
  return h(
    "figure.chart",
    h("figcaption", title),
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true },
      [0, top / 2, top].map((points) => [
        h("path.grid", { d: `M${LEFT} ${y(points)}H${WIDTH - RIGHT}` }),
        h("text", { x: LEFT - 12, y: y(points) + 4 }, points),
      ]),
      results.map(
        ({ round }) => round % Math.ceil(rounds / 13) === 0 && h("text", { x: x(round), y: HEIGHT - 4 }, round),
      ),
      names.map((_, seat) =>
        line(seat, results.map(({ round, points }) => `${x(round)},${y(points[seat])}`).join(" ")),
      ),
    ),
    h(
      "p.legend",
      names.map((name, seat) =>
        h("span", h("svg", { viewBox: "0 0 26 6", "aria-hidden": true }, line(seat, "0,3 26,3")), name),
      ),
    ),
    h(
      "div.unseen",
      names.map((name, seat) => h("p", `${name}: ${results.map(({ points }) => points[seat]).join(", ")}`)),
    ),
  );
}
