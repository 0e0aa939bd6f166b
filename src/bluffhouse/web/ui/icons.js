import { h } from "./dom.js";

const PATHS = {
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1zv14",
  chat: "M4 5h16v11h-9l-5 4v-4H4zM8 9h8M8 12h5",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6 6 18",
  sound: "M4 9v6h4l5 4V5L8 9zM16 9q2 3 0 6M19 6q4 6 0 12",
  silence: "M4 9v6h4l5 4V5L8 9zM17 9.5l5 5m0-5-5 5",
  again: "M5 12a7.5 7.5 0 1 0 2.5-5.6L5 9m0-5v5h5",
  chair: "M7 13V5q5-3 10 0v8M5 13h14v3H5zM7 16v5m10-5v5",
  first: "M7 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  next: "M9 5l8 7-8 7",
  last: "M17 5v14M6 5l8 7-8 7",
};

/** Draw one of the page's line icons. @param {keyof typeof PATHS} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));

/** Draw a button that shows only an icon, with a label for its tooltip and for screen readers.
 * @param {keyof typeof PATHS} name @param {string} label @param {() => unknown} onclick @param {Params} [props] */
export const iconButton = (name, label, onclick, props) =>
  h("button.plain", { type: "button", "aria-label": label, title: label, onclick, ...props }, icon(name));
