// The devices that have my profile, the codes that add one, and taking it all away.

import { api, Resource } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { copyField } from "../ui/links.js";
import { confirm, openSheet } from "../ui/overlays.js";
import { loadQrCode, openShareSheet, qrCode } from "../ui/sharing.js";
import { dateText, isolated, t } from "../ui/text.js";
import { confirmIdentity } from "./identity-check.js";
import { notificationChoice } from "./notifications.js";
import { loadProfile, me, profile, requestProfile } from "./profile.js";
import { isSharedAt, isWatchingWindow } from "./seats.js";

/** @type {Intl.DateTimeFormatOptions} */
const DAY_AND_TIME = { dateStyle: "medium", timeStyle: "short" };

/** Make the private link that adds a device to my profile, and show it in a sheet. */
async function showDeviceLink() {
  const { code } = await api("POST", "profile/codes/link");
  openShareSheet("devices.add", `#/link/${code.replaceAll("-", "")}`, { about: t("devices.add-about", { code }) });
  await loadProfile();
}

/** Make a new recovery code, and show it in a sheet. It cannot be shown again, since the server keeps only its hash. */
async function showRecoveryCode() {
  const { code } = await api("POST", "profile/codes/recovery");
  const picture = new Resource("qr", (request) => loadQrCode(request, code));
  const view = () => [
    h("p", t("recovery.keep")),
    h("div.share.code", qrCode(picture), copyField(code, t("recovery.title"), "recovery")),
    h("p.small", t("recovery.use")),
  ];
  openSheet("recovery.title", view, () => picture.cancel());
  await loadProfile();
}

/** Give the handler of a button that makes a code. A code opens all my seats, so a device that is being passed round
 * first asks who holds it. @param {Overview} mine @param {string} title a message key @param {() => unknown} show */
function forOwnerOnly(mine, title, show) {
  const isShared = mine.tables.some(({ id, is_shared }) => is_shared || isSharedAt(id));
  const { name } = me();
  return isShared ? () => confirmIdentity(title, name, t("devices.add-check", { name: isolated(name) }), show) : show;
}

/** Draw the panel about my recovery code, with the button that makes one. @param {Overview} mine */
export function recoveryPanel(mine) {
  const madeAt = mine.recovery_code_made_at;
  const make = forOwnerOnly(mine, "recovery.make", showRecoveryCode);
  const replace = forOwnerOnly(mine, "recovery.replace", showRecoveryCode);
  const button = madeAt
    ? h("button", { onclick: () => askToReplace(replace) }, t("recovery.replace"))
    : h("button.primary", { onclick: make }, t("recovery.make"));
  return h(
    "section.panel",
    h("h2", t("recovery.title")),
    h("p", madeAt ? t("recovery.made", { day: dateText(madeAt) }) : t("recovery.none")),
    isWatchingWindow() ? h("p.small", t("watch.no-link")) : button,
  );
}

/** Ask before a new recovery code ends the old one. @param {() => unknown} replace opens a sheet of its own */
function askToReplace(replace) {
  const button = h("button.primary", { onclick: replace }, t("recovery.replace"));
  openSheet("recovery.replace", () => [h("p", t("recovery.replace-about")), button]);
}

/** Draw one of my devices, with a button that signs it out.
 * @param {Overview} mine @param {import("shapes").Device} device */
function deviceRow(mine, { id, label, added_at, used_at, is_this }) {
  const isOnlyWayIn = mine.devices.length === 1 && !mine.recovery_code_made_at;
  const hasGuests = mine.tables.some(({ has_guests }) => has_guests);
  const aboutThis = `${t(isOnlyWayIn ? "devices.leave-last" : "devices.leave")} ${hasGuests ? t("devices.leave-guests") : ""}`;
  const about = is_this ? aboutThis : t("devices.revoke-about", { label });
  const onclick = () => confirm("devices.revoke", about, () => remove(`profile/devices/${id}`));
  const when = t("devices.when", { added: dateText(added_at, DAY_AND_TIME), used: dateText(used_at) });
  return h(
    "li",
    h("div.grow", h("span", label, " ", is_this && h("span.tag", t("lobby.this-device"))), h("span.small", when)),
    h("button.link", { onclick }, t("devices.revoke")),
  );
}

/** Draw the link that nobody has used yet, with a button that ends it. */
function linkRow() {
  const onclick = () => remove("profile/codes/link");
  return h("li", h("span.grow", t("devices.link")), h("button.link", { onclick }, t("cancel")));
}

/** Delete my profile, or one of its devices or codes. If this browser thereby loses the profile, it learns of that as
 * any other would: from its next request for it. @param {string} path */
async function remove(path) {
  await api("DELETE", path);
  await requestProfile(api);
  if (!profile) scrollTo(0, 0); // The reason is at the top.
}

/** Draw the panel with my devices, my notifications, and my data to download or delete. A watching window, which
 * may be a TV, has none of that. @param {Overview} mine */
export function devicesPanel(mine) {
  if (isWatchingWindow()) return null;
  const askToDelete = () => confirm("devices.erase", t("devices.erase-about"), () => remove("profile"));
  const add = forOwnerOnly(mine, "options.make-link", showDeviceLink);
  return h(
    "section.panel",
    h("h2", t("devices.title")),
    h(
      "ul.rows",
      mine.devices.map((device) => deviceRow(mine, device)),
      mine.link_made_at !== null && linkRow(),
    ),
    h("button", { onclick: add }, t("devices.add")),
    notificationChoice(),
    h(
      "div.row",
      h("a.link", { href: "#/link" }, t("sign-in.other")),
      h("a.link", { href: "api/profile/download", download: true }, t("devices.download")),
      h("button.link", { onclick: askToDelete }, t("devices.erase")),
    ),
  );
}
