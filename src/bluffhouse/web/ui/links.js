// Links for other people and devices. One to localhost would be of no use to them, so none is offered.

import { api } from "./api.js";
import { h, redraw } from "./dom.js";
import { select } from "./fields.js";
import { notify } from "./overlays.js";
import { t } from "./text.js";

/** @type {Addresses | undefined} */
let network;
let chosen = 0;

/** @param {string} method */
async function ask(method) {
  network = await api(method, "network");
  redraw();
}

// The host's address changes with their network.
for (const change of ["online", "focus"]) addEventListener(change, () => network?.is_host && ask("GET"));

function addresses() {
  const isLocal = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
  if (network?.urls.length) return network.urls;
  return network && !isLocal ? [location.origin + location.pathname] : [];
}

/** @param {string} url */
function qrCode(url) {
  const created = async (/** @type {Element} */ svg) => {
    /** @type {string[]} */
    const rows = await api("POST", "qr", { body: { url } });
    const d = rows.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : ""))).join("");
    svg.setAttribute("viewBox", `-4 -4 ${rows.length + 8} ${rows.length + 8}`);
    svg.firstElementChild?.setAttribute("d", d);
  };
  return h("svg.qr", { key: url, created, role: "img", "aria-label": t("invite.qr") }, h("path"));
}

/** The clipboard's own interface does not exist over plain HTTP. @param {Event} event */
async function copy(event) {
  const input = /** @type {HTMLInputElement} */ (/** @type {Element} */ (event.currentTarget).previousElementSibling);
  input.select();
  if (!document.execCommand("copy")) {
    if (!navigator.clipboard) return notify(t("invite.copy-by-hand"));
    await navigator.clipboard.writeText(input.value);
  }
  notify(t("invite.copied"));
}

/** @param {string} url @param {string} label */
const copyField = (url, label) =>
  h(
    "div.line",
    h("input", { type: "text", readonly: true, value: url, "aria-label": label }),
    h("button", { onclick: copy }, t("invite.copy")),
  );

/** A browser inside another app may forget a seat. LINE has a way out by a link, and the others by their menus. */
export function realBrowserOffer() {
  const { userAgent } = navigator;
  const isLine = /\bLine\//.test(userAgent);
  if (!isLine && !/; wv\)|FBA[NV]|FB_IAB|Instagram|MicroMessenger|Zalo|KAKAOTALK|Snapchat|musical_ly/i.test(userAgent))
    return null;
  return h(
    "div.note.stack",
    h("p", t("invite.in-app")),
    isLine && h("a.button.second", { href: `?openExternalBrowser=1${location.hash}` }, t("invite.real-browser")),
    copyField(location.href, t("invite.real-browser")),
  );
}

/** An older table's invite may end in a sign that a chat program would cut off, and is good without it.
 * @param {string} id @param {string} invite */
export const invitation = (id, invite) => `#/t/${id}/${invite.replace(/[-_]+$/, "")}`;

/** @param {string} hash what follows the page's address @param {string} label
 * @param {string} [text] goes before the link, and can be shared without one */
export function shareLink(hash, label, text) {
  const bases = addresses();
  const props = { key: "share", created: () => ask("GET") };
  if (!bases.length) {
    return h(
      "div.share",
      props,
      text && copyField(text, label),
      network && h("p", t(network.is_host ? "invite.local" : "invite.no-address")),
      network?.is_host && h("button.primary", { onclick: () => ask("POST") }, t("invite.open")),
    );
  }
  const url = (bases[chosen] ?? bases[0]) + hash;
  /** @type {[number, string][]} */
  const options = bases.map((base, index) => [index, new URL(base).host]);
  const choose = (/** @type {number} */ index) => {
    chosen = index;
  };
  return h(
    "div.share",
    props,
    !text && qrCode(url),
    copyField(text ? `${text} ${url}` : url, label),
    network?.is_host &&
      h(
        "details",
        h("summary", t("invite.trouble")),
        h("p", t("invite.check")),
        bases.length > 1 && select(t("invite.address"), chosen, options, choose),
      ),
  );
}
