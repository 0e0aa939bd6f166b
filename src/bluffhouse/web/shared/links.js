// Links for other people and devices. One to localhost would be of no use to them, so none is offered.

import { api } from "./api.js";
import { h, redraw } from "./dom.js";
import { select } from "./fields.js";
import { notify } from "./overlays.js";
import { t } from "./text.js";

/** @type {{ urls: string[], is_host: boolean } | undefined} */
let network;
let chosen = 0;
/** @type {Map<string, string[]>} */
const codes = new Map();

/** @param {string} method */
async function ask(method) {
  network = await api(method, "network");
  redraw();
}

function addresses() {
  const isLocal = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
  if (network?.urls.length) return network.urls;
  return network && !isLocal ? [location.origin + location.pathname] : [];
}

/** @param {string} url */
function qrCode(url) {
  if (!codes.has(url)) {
    codes.set(url, []);
    api("POST", "qr", { body: { url }, retries: 2 }).then((rows) => codes.set(url, rows) && redraw(), console.warn);
  }
  const rows = codes.get(url) ?? [];
  const d = rows.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const size = rows.length + 8;
  return h("svg.qr", { viewBox: `-4 -4 ${size} ${size}`, role: "img", "aria-label": t("invite.qr") }, h("path", { d }));
}

/** The clipboard's own interface does not exist over plain HTTP. @param {Event} event */
async function copy(event) {
  const input = /** @type {HTMLInputElement} */ (/** @type {Element} */ (event.target).previousSibling);
  input.select();
  if (!document.execCommand("copy")) {
    if (!navigator.clipboard) return notify(t("invite.copy-by-hand"));
    await navigator.clipboard.writeText(input.value);
  }
  notify(t("invite.copied"));
}

/** @param {string} hash what follows the page's address @param {string} label */
export function shareLink(hash, label) {
  const bases = addresses();
  const props = { key: "share", created: () => ask("GET").catch(console.warn) };
  if (!bases.length) {
    return h(
      "div.share",
      props,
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
    qrCode(url),
    h(
      "div.line",
      h("input", { type: "text", readonly: true, value: url, "aria-label": label }),
      h("button", { onclick: copy }, t("invite.copy")),
    ),
    network?.is_host &&
      h(
        "details",
        h("summary", t("invite.trouble")),
        h("p", t("invite.check")),
        bases.length > 1 && select(t("invite.address"), chosen, options, choose),
      ),
  );
}
