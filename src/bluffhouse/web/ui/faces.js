// Everyone's portrait: an animal on a canvas of 40 by 40. A bot's hat shows how it plays.

import { h } from "./dom.js";

/** @typedef {"calm" | "glad" | "sad" | "shocked"} Mood */
/** @typedef {{ d: string, fill?: string, stroke?: string, isMirrored?: boolean }} Shape */

const [INK, WHITE, CREAM, PINK, GOLD, RED] = ["#23202b", "#fffdf7", "#f8e8cd", "#f29bab", "#f2c14e", "#c62f2f"];

/** @type {(x: number, y: number, wide: number, high?: number) => string} */
const oval = (x, y, wide, high = wide) =>
  `M${x - wide} ${y}a${wide} ${high} 0 1 0 ${2 * wide} 0a${wide} ${high} 0 1 0 ${-2 * wide} 0`;
/** @type {(fill: string, d: string) => Shape[]} */
const one = (fill, d) => [{ fill, d }];
/** @type {(d: string, stroke?: string) => Shape[]} */
const line = (d, stroke = INK) => [{ stroke, d }];
/** The left one, and its mirror image. @param {Shape[]} shapes */
const both = (shapes) => shapes.flatMap((shape) => [shape, { ...shape, isMirrored: true }]);
/** @type {(fill: string, d: string) => Shape[]} */
const two = (fill, d) => both(one(fill, d));

const NOSE = one(INK, "M17.8 25.2h4.4q0 2-2.2 2.6-2.2-.6-2.2-2.6");
const MUZZLE = [...one(CREAM, oval(20, 28, 6.5, 4.8)), ...NOSE];
const WHISKERS = both(line("M12 27 5 26m7 3-6 2", "#23202b88"));

/** `ears` lie behind the head and `marks` on it. A bird has no mouth.
 * @type {Record<string, { fur: string, ears: Shape[], marks: Shape[], eyes?: number, isBird?: boolean }>} */
const ANIMALS = {
  fox: {
    fur: "#ea7a2e",
    ears: [...two("#ea7a2e", "M8 20 6 4l12 9z"), ...two("#6b2f12", "M9.5 16 8.5 8.5l6 4.5z")],
    marks: [...two(WHITE, "M5 23q10-1 15.2 4v6.5Q10 34 5 23"), ...NOSE],
  },
  owl: {
    fur: "#8d6644",
    ears: two("#6d4a2e", "M8 18 5 6l12 7z"),
    marks: [...two(CREAM, oval(14.5, 21.5, 5.6)), ...one("#e8952c", "M17.5 25q2.5-2 5 0L20 30.5z")],
    isBird: true,
  },
  crow: {
    fur: "#3d4260",
    ears: one("#3d4260", "M15 13 11 7l6 2 1-6 4 6 5-4-1 8z"),
    marks: [...two(WHITE, oval(15, 21, 3.6)), ...one(GOLD, "M15 26q5-4 10 0l-5 9z")],
    isBird: true,
  },
  otter: { fur: "#a06b43", ears: two("#7c4e2d", oval(8.5, 16, 3)), marks: [...MUZZLE, ...WHISKERS] },
  panda: {
    fur: WHITE,
    ears: two(INK, oval(10, 12.5, 4.5)),
    marks: [...two(INK, oval(14.6, 21.4, 4.2, 4.6)), ...two(WHITE, oval(15, 21, 2.6)), ...NOSE],
  },
  cat: {
    fur: "#aab2c0",
    ears: [...two("#aab2c0", "M8 19 8 6l10 7z"), ...two(PINK, "M10 15v-5.5l4.5 3.5z")],
    marks: [...line("M20 12v4m-3-3.5v2.5m6-2.5v2.5", "#6b7484"), ...one(PINK, "M18 25h4l-2 2.6z"), ...WHISKERS],
  },
  frog: {
    fur: "#77c25a",
    ears: two("#77c25a", oval(14.5, 13, 5.2)),
    marks: [
      ...two(WHITE, oval(15, 13.5, 3.4)),
      ...two("#f5a98c", oval(11.5, 25, 2.2, 1.6)),
      ...two(INK, oval(18.5, 22, 0.5)),
    ],
    eyes: 13.5,
  },
  dog: { fur: "#e0ad6c", ears: [], marks: [...two("#7a4a24", "M13 12C4 11 2 24 6 29c4 0 5-9 7-17"), ...MUZZLE] },
  rabbit: {
    fur: "#f3eae2",
    ears: [...two("#f3eae2", oval(14.5, 8, 3.6, 8)), ...two(PINK, oval(14.5, 8, 1.7, 5.5))],
    marks: [...one(PINK, oval(20, 26, 1.8, 1.3)), ...two("#f8cfd4", oval(12, 26, 2.3, 1.6))],
  },
  bear: {
    fur: "#94603a",
    ears: [...two("#94603a", oval(10, 12.5, 4.5)), ...two(CREAM, oval(10, 12.5, 2.2))],
    marks: MUZZLE,
  },
  pig: {
    fur: "#f8bfc6",
    ears: two("#ef93a2", "M8 19 6 8l11 4z"),
    marks: [...one("#ef93a2", oval(20, 25.3, 4.4, 2.9)), ...two("#a8485c", oval(18.4, 25.3, 0.8, 1.1))],
  },
  penguin: {
    fur: "#2c3347",
    ears: [],
    marks: [...two(WHITE, "M20.2 20C17 12 9.5 15 10 24q1 9 10.2 9.5z"), ...one("#f08a24", "M16.5 26q3.5-3 7 0L20 30z")],
    isBird: true,
  },
};

/** By bot. @type {Record<string, Shape[]>} */
const HATS = {
  random: [
    ...one("#3b82d6", "M11 14a9 7 0 0 1 18 0z"),
    ...one(GOLD, "M16 14q0-7 4-7t4 7z"),
    ...two(RED, "M20.4 7V4l-8-1.5v3L19.5 5v2z"),
  ],
  casual: [
    ...one("#2f7fc1", "M11 14a9 7.5 0 0 1 18 0z"),
    ...one("#1d5a8f", "M10.5 13H33q2 3-3 3H10.5z"),
    ...one(WHITE, oval(20, 10, 1.6)),
  ],
  sharp: [...one(WHITE, "M10 11.5h20v2.5H10z"), ...one("#1fa56b", "M10 13.5h20l3 4.5q-13-2.5-26 0z")],
  expert: [
    ...one(INK, "M13 2h14l-.5 10H32v2.5H8V12h5.5z"),
    ...one(GOLD, "M13.4 9.5h13.2V12H13.4z"),
    ...line(`${oval(25, 21, 4)}M29 21q2 6 0 12`, "#ffe08a"),
  ],
  reader: [
    ...one("#3b2f8f", "M20 1l8 11.5 5 1.5q-13 4-26 0l5-1.5z"),
    ...one(WHITE, "M15.5 10q4.5-4.5 9 0-4.5 4-9 0z"),
    ...one(INK, oval(20, 9.9, 1.4)),
  ],
  bluffer: [
    ...one(WHITE, "m24 10 2-8 5.5 1.5-2 8z"),
    ...one(RED, "m28.2 4 1.3 2.3-2.2 1.5-.8-2.4z"),
    ...one("#7a3fa6", "M5 15l7-2 2-7q6 2 12 0l2 7 7 2q-15 3-30 0z"),
  ],
  mule: [...one("#e3c06a", "M3 15l9-2.5q1-7 8-7t8 7l9 2.5q-17 3-34 0z"), ...one(RED, "M12.4 10.5h15.2l.5 2.2H11.9z")],
  hunter: [...one(RED, "M22 11Q25 2 34 2q-2 8-12 9z"), ...one("#3f7a35", "M5 16 18 4q8 3 12 8l3 4q-14-2-28 0z")],
};

/** @type {Record<Mood, (y: number) => Shape[]>} */
const EYES = {
  calm: (y) => [...one(INK, oval(15, y, 1.7, 2)), ...one(WHITE, oval(14.5, y - 0.7, 0.6))],
  glad: (y) => line(`M13 ${y + 1}q2-3.5 4 0`),
  sad: (y) => [...line(`M13 ${y + 0.5}l4-1.5`), ...one("#6cc4f5", `M13.5 ${y + 1.5}q-2.5 4.5 0 4.5t0-4.5`)],
  shocked: (y) => [...one(WHITE, oval(15, y, 3.2)), ...one(INK, oval(15, y, 1))],
};
const MOUTHS = {
  calm: line("M17.5 29.5q2.5 1.8 5 0"),
  glad: one("#8f1d24", "M16.5 28.8h7q-.5 4-3.5 4t-3.5-4"),
  sad: line("M17.5 31q2.5-2.2 5 0"),
  shocked: one(INK, oval(20, 30.5, 1.6, 2)),
};

/** The animal of a person, or of a bot's nickname. @param {Partial<Face>} face @param {number} seat */
export function animalOf({ name = "", bot, portrait }, seat) {
  const wish = String(bot ? name.split(" ")[0].toLowerCase() : portrait);
  return Object.hasOwn(ANIMALS, wish) ? wish : Object.keys(ANIMALS)[bot ? seat : 4 + seat];
}

/** @param {Partial<Face>} face @param {number} seat @param {Mood} mood @returns {Shape[]} from the back to the front */
export function shapesOf(face, seat, mood) {
  const { fur, ears, marks, eyes = 21, isBird } = ANIMALS[animalOf(face, seat)];
  return [
    ...one("#00000055", "M6 40q2-8 14-8t14 8z"),
    ...ears,
    ...one(fur, oval(20, 22.5, 12.5, 11)),
    ...marks,
    ...both(EYES[mood](eyes)),
    ...(isBird ? [] : MOUTHS[mood]),
    ...(HATS[String(face.bot)] ?? []),
  ];
}

/** On its seat's colour. @param {Partial<Face>} face @param {number} seat @param {Mood} [mood] */
export function portrait(face, seat, mood = "calm") {
  const paths = shapesOf(face, seat, mood).map(({ d, fill = "none", stroke, isMirrored }) =>
    h("path", { d, fill, stroke, transform: isMirrored && "matrix(-1 0 0 1 40 0)" }),
  );
  return h(
    `span.avatar.seat-${seat}.${mood}`,
    { "aria-hidden": true, "data-animal": animalOf(face, seat) },
    h("svg", { viewBox: "0 0 40 40" }, paths),
  );
}

/** The style under which each seat has its player's colour. @param {(number | null | undefined)[]} colours by seat */
export const seatColours = (colours = []) =>
  Object.fromEntries(colours.map((colour, seat) => [`--seat-${seat}`, `var(--colour-${colour ?? seat})`]));
