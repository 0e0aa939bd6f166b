// Copying a link, and the way out of a browser that is inside another app.

import { h } from "./dom.js";
import { notify } from "./notices.js";
import { t } from "./text.js";

const IN_APP_BROWSERS = /\bLine\/|; wv\)|FBA[NV]|FB_IAB|Instagram|MicroMessenger|Zalo|KAKAOTALK|Snapchat|musical_ly/i;

/** Copy the field before the tapped button. The clipboard's own interface does not exist over plain HTTP.
 * @param {Event} event */
async function copyLink(event) {
  const input = /** @type {HTMLInputElement} */ (/** @type {Element} */ (event.currentTarget).previousElementSibling);
  input.select();
  if (!document.execCommand("copy")) {
    if (!navigator.clipboard) return notify(t("invite.copy-by-hand"));
    await navigator.clipboard.writeText(input.value);
  }
  notify(t("invite.copied"));
}

/** A read-only field with a link, and a button that copies it. @param {string} url @param {string} label */
export const copyField = (url, label) =>
  h(
    "div.line",
    h("input", { type: "text", readonly: true, value: url, "aria-label": label }),
    h("button", { onclick: copyLink }, t("invite.copy")),
  );

/** The advice to open the page in a real browser, if it is inside another app, which may forget a seat.
 * LINE has a way out by a link, and the others by their menus. */
export function realBrowserOffer() {
  if (!IN_APP_BROWSERS.test(navigator.userAgent)) return null;
  const isLineApp = /\bLine\//.test(navigator.userAgent);
  return h(
    "div.note.stack",
    h("p", t("invite.in-app")),
    isLineApp && h("a.button.second", { href: `?openExternalBrowser=1${location.hash}` }, t("invite.real-browser")),
    copyField(location.href, t("invite.real-browser")),
  );
}
