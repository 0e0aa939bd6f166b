// What lies over a screen: one sheet at a time, a short notice, and what only a screen reader hears.

import { Refused } from "./api.js";
import { h, redraw } from "./dom.js";
import { iconButton } from "./icons.js";
import { t, tell } from "./text.js";

/** @type {{ title: string, view: () => Child } | null} */
let sheet = null;
let notice = "";
let noticeTimer = 0;

/** @param {string} title a message key @param {() => Child} view */
export function openSheet(title, view) {
  sheet = { title, view };
}

export function closeSheet() {
  document.querySelector("dialog")?.close(); // This hands the focus back.
  sheet = null;
}

/** @param {string} text */
export function notify(text) {
  notice = text;
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(notify, 2500 + 60 * text.length, "");
  redraw();
}

/** Say something to a screen reader. @param {string} line */
export function narrate(line) {
  const narrator = /** @type {HTMLElement} */ (document.getElementById("narrator"));
  narrator.append(Object.assign(document.createElement("p"), { textContent: line }));
  if (narrator.children.length > 30) narrator.firstChild?.remove();
}

/** @param {unknown} error @param {string[]} [names] */
export function explain(error, names) {
  if (!(error instanceof Refused)) throw error;
  return tell(error.reason, names);
}

addEventListener("refused", (event) => notify(explain(/** @type {CustomEvent} */ (event).detail)));

export function overlays() {
  const toast = h("div.toast", { role: "alert" }, notice && h("p", notice));
  if (!sheet) return toast;
  return h(
    "dialog.sheet",
    {
      key: sheet,
      "aria-labelledby": "sheet-title",
      created: (/** @type {HTMLDialogElement} */ dialog) => dialog.showModal(),
      oncancel: closeSheet,
      onclick: (/** @type {Event} */ event) => event.target === event.currentTarget && closeSheet(),
    },
    h("header", h("h2", { id: "sheet-title" }, t(sheet.title)), iconButton("close", t("close"), closeSheet)),
    h("div.stack", { tabindex: 0, role: "group", "aria-labelledby": "sheet-title" }, sheet.view()),
    toast,
  );
}
