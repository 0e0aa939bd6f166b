// What lies over a screen: one sheet at a time, short notices, and what only a screen reader hears.

import { Refused, troubles } from "./api.js";
import { h, redraw } from "./dom.js";
import { iconButton } from "./icons.js";
import { messageText, t } from "./text.js";

/** @type {{ title: string, view: () => Child } | null} */
let sheet = null;
/** @type {{ text: string, undo?: () => unknown }[]} */
let notices = [];

/** @param {string} title a message key @param {() => Child} view */
export function openSheet(title, view) {
  sheet = { title, view };
}

export function closeSheet() {
  document.querySelector("dialog")?.close(); // This hands the focus back.
  sheet = null;
}

/** Ask before something that cannot be taken back.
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

/** @param {string} text @param {() => unknown} [undo] takes back what the notice tells of */
export function notify(text, undo) {
  if (!undo && notices.some((each) => each.text === text && each.undo)) return;
  const notice = { text, undo };
  notices = [...notices.filter((each) => each.undo), notice].slice(-3);
  setTimeout(dismiss, undo ? 15000 : 2500 + 60 * text.length, notice);
  redraw();
}

/** @param {object} notice */
function dismiss(notice) {
  notices = notices.filter((each) => each !== notice);
  redraw();
}

export function clearNotices() {
  notices = [];
}

/** Say something to a screen reader. @param {string} line */
export function narrate(line) {
  const narrator = /** @type {HTMLElement} */ (document.getElementById("narrator"));
  narrator.append(Object.assign(document.createElement("p"), { textContent: line }));
  if (narrator.children.length > 30) narrator.firstChild?.remove();
}

/** @param {unknown} error @param {string[]} [names] */
export function refusalText(error, names) {
  if (!(error instanceof Refused)) throw error;
  return messageText(error.reason, names);
}

// A refusal that nothing else has dealt with is shown, wherever it came from.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refused)) return;
  event.preventDefault();
  notify(refusalText(event.reason));
});
addEventListener("trouble", redraw);

export function overlays() {
  const [trouble] = troubles.values();
  const toast = h(
    "div.toast",
    trouble && h("p", { role: "alert" }, messageText(trouble)),
    notices.map((notice) => {
      const onclick = async () => {
        await notice.undo?.();
        dismiss(notice);
      };
      return h(
        "p",
        { key: notice, role: "alert" },
        h("span", notice.text),
        notice.undo && h("button.primary", { onclick }, t("undo")),
      );
    }),
  );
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
