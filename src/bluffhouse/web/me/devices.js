// The devices that have my profile, the private link that adds one, and taking it all away.

import { api } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { confirm } from "../ui/overlays.js";
import { openShareSheet } from "../ui/sharing.js";
import { dateText, t } from "../ui/text.js";
import { confirmIdentity } from "./identity-check.js";
import { notificationChoice } from "./notifications.js";
import { loadProfile, me } from "./profile.js";
import { forgetTablesExcept, isSharedAt, isWatchingWindow, listedTables } from "./seats.js";

/** Make the private link that adds a device to my profile, and show it in a sheet. */
async function showDeviceLink() {
  const { code } = await api("POST", "profile/links");
  openShareSheet("devices.add", `#/link/${code}`, { about: t("devices.add-about") });
  await loadProfile();
}

/** Draw the button for the link that adds a device. That link opens every seat of the profile, so a watching window
 * offers none, and a shared device first asks who holds it. @param {Overview} mine */
function addDeviceButton(mine) {
  if (isWatchingWindow()) return h("p.small", t("watch.no-link"));
  const isShared = [...mine.tables.map(({ id }) => id), ...Object.keys(listedTables())].some(isSharedAt);
  const { name } = me();
  const askFirst = () => confirmIdentity("options.make-link", name, t("devices.add-check", { name }), showDeviceLink);
  return h("button", { onclick: isShared ? askFirst : showDeviceLink }, t("devices.add"));
}

/** Draw one device, or one unused link, with a button that revokes it. @param {import("shapes").Device} device */
function deviceRow({ id, label, added_at, is_this }) {
  const revoke = () => api("DELETE", `profile/devices/${id}`).then(loadProfile);
  const onclick = () => confirm("devices.revoke", t("devices.revoke-about"), revoke);
  return h(
    "li",
    h("div.grow", h("span", label ?? t("devices.link")), h("span.small", dateText(added_at))),
    is_this ? h("span.tag", t("lobby.this-device")) : h("button.link", { onclick }, t("devices.revoke")),
  );
}

/** Delete my profile, and forget my finished tables, which would bring their games into the next one.
 * @param {Overview} mine */
async function deleteProfile(mine) {
  await api("DELETE", "profile");
  forgetTablesExcept(mine.tables.map(({ id }) => id));
  await loadProfile();
  notify(t("devices.erased"));
}

/** Draw the panel with my devices, my notifications, and my data to download or delete. @param {Overview} mine */
export function devicesPanel(mine) {
  const askToDelete = () => confirm("devices.erase", t("devices.erase-about"), () => deleteProfile(mine));
  return h(
    "section.panel",
    h("h2", t("devices.title")),
    h("ul.rows", mine.devices.map(deviceRow)),
    addDeviceButton(mine),
    notificationChoice(),
    h(
      "div.row",
      h("a.link", { href: "api/profile/download", download: true }, t("devices.download")),
      h("button.link", { onclick: askToDelete }, t("devices.erase")),
    ),
  );
}
