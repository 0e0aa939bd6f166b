// What lies over a screen: one sheet at a time, with the notices, and what only a screen reader hears.

import { h, redraw, refuseWhileDrawing } from "./dom.js";
import { iconButton } from "./icons.js";
import { noticeList } from "./notices.js";
import { t } from "./text.js";

const NARRATED_LINES_KEPT = 30;

/** @type {{ title: string, view: () => Child, onclose?: () => void } | null} */
let sheet = null;

/** Open a modal dialog in place of any other.
 * @param {string} title a message key @param {() => Child} view @param {() => void} [onclose] */
export function openSheet(title, view, onclose) {
  refuseWhileDrawing("open a sheet");
  sheet?.onclose?.();
  sheet = { title, view, onclose };
  redraw();
}

/** Close the modal dialog, if one is open. */
export function closeSheet() {
  refuseWhileDrawing("close a sheet");
  document.querySelector("dialog")?.close(); // This hands the focus back.
  sheet?.onclose?.();
  sheet = null;
}

/** Ask in a sheet before something that cannot be taken back.
 * @param {string} title a message key, which also labels the button @param {string} text @param {() => unknown} act */
export function confirm(title, text, act) {
  const onclick = async () => {
    await act();
    closeSheet();
  };
  openSheet(title, () => [
    h("p", text),
    h("div.pair", h("button", { onclick: closeSheet }, t("cancel")), h("button.primary", { onclick }, t(title))),
  ]);
}

/** Draw the open sheet, if any, and the notices. @param {string | false} [lastingNotice] the screen's own */
export function overlays(lastingNotice) {
  if (!sheet) return noticeList(lastingNotice);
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
    noticeList(lastingNotice),
  );
}

/** The live region that a screen reader speaks from. */
const narrator = () => /** @type {HTMLElement} */ (document.getElementById("narrator"));

/** Say something to a screen reader. @param {string} line */
export function narrate(line) {
  narrator().append(Object.assign(document.createElement("p"), { textContent: line }));
  if (narrator().children.length > NARRATED_LINES_KEPT) narrator().firstChild?.remove();
}

/** Erase what a screen reader was told, since it may name a seat's hidden card. */
export const clearNarration = () => narrator().replaceChildren();
