// A character for each gambler, on a canvas of 40 by 40: a bust, and what sets it apart.

import { h } from "../shared/dom.js";

const INK = "#23202b";
const GOLD = "#f2c14e";
const WHITE = "#fffaf0";
const SMILE = "M17 26q3 2.5 6 0";
const EYES = "M15.5 20.5a1.1 1.1 0 1 0 2.2 0 1.1 1.1 0 1 0-2.2 0m6.8 0a1.1 1.1 0 1 0 2.2 0 1.1 1.1 0 1 0-2.2 0";
const SHADES = "M11.5 18.5h17v1.5l-1.5 3h-5l-1.5-2.5h-1L18 23h-5l-1.5-3z";

/**
 * The colours of the ground, skin and coat; the mouth; and filled shapes behind and before the face.
 * @type {Record<number, { ground: string, skin: string, coat: string, mouth?: string, behind?: string[][], before: string[][] }>}
 */
const CAST = {
  1: {
    ground: "#ffd9a0",
    skin: "#f3c39c",
    coat: "#2f7fc1",
    before: [
      ["#d9412f", "M11 17a9 9 0 0 1 18 0h7q0 2.5-3 2.5L27 18H11z"],
      [WHITE, "M18 11h4v4h-4z"],
    ],
  },
  2: {
    ground: "#f8cfe0",
    skin: "#f6d2b4",
    coat: "#7b4fa3",
    behind: [["#b9b9c6", "M15 8a5 5 0 1 1 10 0c9 3 7 14 5 17H10C8 22 6 11 15 8z"]],
    before: [
      ["#b9b9c6", "M11 18c1-9 17-9 18 0q-6-1-9-4-3 3-9 4z"],
      ["#ffffff80", "M13.5 20.5a3 3 0 1 0 6 0 3 3 0 1 0-6 0m7 0a3 3 0 1 0 6 0 3 3 0 1 0-6 0"],
      [WHITE, "M14 32q6 6 12 0v2q-6 6-12 0z"],
    ],
  },
  3: {
    ground: "#f5e39a",
    skin: "#d59a6a",
    coat: "#8a5a2b",
    before: [
      ["#6b3f1d", "M3 12q4 4 9 3l2-9q3 2 6 0 3 2 6 0l2 9q5 1 9-3-1 7-17 6Q4 19 3 12z"],
      [GOLD, "M12.5 13h15l.4 2H12z"],
      ["#c62f2f", "M12 30q8 4 16 0l-8 10z"],
      ["#4a2a12", "M15 26q2-3.5 5-2 3-1.5 5 2-3-1-5-.8-2-.2-5 .8z"],
    ],
  },
  4: {
    ground: "#d5453a",
    skin: "#e8b48c",
    coat: INK,
    mouth: "M17 27q4 .8 6.5-1.2",
    before: [
      [INK, "M6 16l6-1.5L14 6q6 2 12 0l2 8.5 6 1.5q-14 3.5-28 0z"],
      [WHITE, "M12.6 12h14.8l.5 2.2H12.1z"],
      [INK, SHADES],
      [WHITE, "M16 31h8l-4 9z"],
      ["#c62f2f", "M19 32h2l.8 5-1.8 3-1.8-3z"],
    ],
  },
  5: {
    ground: "#b5e3f2",
    skin: "#8d5a3a",
    coat: "#1d3f73",
    before: [
      [WHITE, "M9 11q11-8 22 0l-2 4H11z"],
      ["#1d3f73", "M11 14h18v2q-9 4-18 0z"],
      [GOLD, "M18.5 9h3v3.5h-3zM7 34h6v2H6zm20 0h6l1 2h-7z"],
      [WHITE, "M11.3 23q3 2 5 1.5h7.4q2 .5 5-1.5 0 11-8.7 11t-8.7-11z"],
    ],
  },
  6: {
    ground: "#cdbcf5",
    skin: "#f3d0b0",
    coat: "#3a2466",
    before: [
      [INK, "M13 1h14l-.5 13H33v2.5H7V14h6.5z"],
      ["#c62f2f", "M13.4 11h13.2v3H13.4zM14 31l6 2.5 6-2.5v6l-6-2.5-6 2.5z"],
      [INK, "M13 23q3 3 7 .5 4 2.5 7-.5-1 4-7 1.8Q14 27 13 23z"],
    ],
  },
  7: {
    ground: "#a9e8c9",
    skin: "#b97850",
    coat: "#c2185b",
    behind: [
      [INK, "M8 30C3 4 37 4 32 30z"],
      ["#e0457b", "M25 14Q24 2 35 1q1 10-10 13z"],
    ],
    before: [
      [INK, "M11 18c1-9 17-9 18 0z"],
      [GOLD, "M10.5 14.5h19V17h-19zM9.5 25l1.5-2 1.5 2-1.5 3zm18 0 1.5-2 1.5 2-1.5 3z"],
      ["#c2185b", "M17 26q3-1.5 6 0-3 4-6 0z"],
    ],
  },
  8: {
    ground: "#3b2a6b",
    skin: "#e8b48c",
    coat: WHITE,
    mouth: "M16 25.5q4 4 8 0z",
    before: [
      [GOLD, "M11 16 9 4l6 5 5-7 5 7 6-5-2 12z"],
      ["#c62f2f", "M20 9l2 2.5-2 2.5-2-2.5z"],
      [GOLD, SHADES],
      [INK, "M16 31h8l-4 9z"],
      [GOLD, "M19 32h2l.8 5-1.8 3-1.8-3z"],
    ],
  },
  9: {
    ground: "#ffc48a",
    skin: "#e6b890",
    coat: "#0f6b6b",
    behind: [["#0f6b6b", "M7 34C2 0 38 0 33 34z"]],
    before: [
      ["#14908f", "M10.5 20C10 6 30 6 29.5 20Q23 18 20 13q-3 5-9.5 7z"],
      [GOLD, "M20 12l1.8 2.5L20 17l-1.8-2.5z"],
      ["#d9f4ff", "M14 37a6 6 0 1 1 12 0q0 2-1 3H15q-1-1-1-3z"],
      [WHITE, "M17 35l2-2 1 1-2 2z"],
    ],
  },
};

/** Draw the character on the gambler card with this number. @param {number} number */
export function portrait(number) {
  const { ground, skin, coat, mouth = SMILE, behind = [], before } = CAST[number];
  const shapes = (/** @type {string[][]} */ list) => list.map(([fill, d]) => h("path", { fill, d }));
  return h(
    "svg.portrait",
    { key: number, viewBox: "0 0 40 40", preserveAspectRatio: "xMidYMid slice", "aria-hidden": true },
    h("rect", { width: 40, height: 40, fill: ground }),
    shapes([...behind, [coat, "M4 40q1-10 16-10t16 10z"]]),
    h("ellipse", { cx: 20, cy: 21, rx: 9, ry: 10, fill: skin }),
    shapes([[INK, EYES], ...before]),
    h("path", { d: mouth, fill: "none", stroke: INK, "stroke-width": 1, "stroke-linecap": "round" }),
  );
}
