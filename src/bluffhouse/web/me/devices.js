// The devices that have my profile, the private link that adds one, and taking it all away.

import { api } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { realBrowserOffer, shareLink } from "../ui/links.js";
import { confirm, notify, openSheet, refusalText } from "../ui/overlays.js";
import { Lost, narrowPanel } from "../ui/panels.js";
import { keepTable, myTables } from "../ui/storage.js";
import { t } from "../ui/text.js";
import { loadProfile, profile } from "./profile.js";
import { isBlocked, sync } from "./sync.js";
import { notificationChoice } from "./turns.js";

/** @param {number} seconds */
export const dateText = (seconds) =>
  new Date(1000 * seconds).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });

/** @param {Overview} mine */
export function devices(mine) {
  const link = async () => {
    const { code } = await api("POST", "profile/links");
    openSheet("devices.add", () => [h("p", t("devices.add-about")), shareLink(`#/link/${code}`, t("devices.add"))]);
    await loadProfile();
  };
  const row = (/** @type {import("shapes").Device} */ { id, label, added_at, is_this }) => {
    const revoke = () => api("DELETE", `profile/devices/${id}`).then(loadProfile);
    return h(
      "li",
      h("div.grow", h("span", label ?? t("devices.link")), h("span.small", dateText(added_at))),
      is_this
        ? h("span.tag", t("lobby.this-device"))
        : h(
            "button.link",
            { onclick: () => confirm("devices.revoke", t("devices.revoke-about"), revoke) },
            t("devices.revoke"),
          ),
    );
  };
  // A finished table that stayed in this browser would bring its games back into the next profile.
  const erase = async () => {
    await api("DELETE", "profile");
    for (const id of Object.keys(myTables())) if (!mine.tables.some((table) => table.id === id)) keepTable(id, null);
    await loadProfile();
    notify(t("devices.erased"));
  };
  return h(
    "section.panel",
    h("h2", t("devices.title")),
    h("ul.rows", mine.devices.map(row)),
    h("button", { onclick: link }, t("devices.add")),
    notificationChoice(),
    h(
      "div.row",
      h("a.link", { href: "api/profile/download", download: true }, t("devices.download")),
      h(
        "button.link",
        { onclick: () => confirm("devices.erase", t("devices.erase-about"), erase) },
        t("devices.erase"),
      ),
    ),
  );
}

/** Brings a profile to this device, once a person says so: a chat program may open the link first. */
export class LinkScreen {
  /** @type {Lost | undefined} */
  lost;

  /** @param {string} code */
  constructor(code) {
    this.code = code;
  }

  async accept() {
    try {
      await api("POST", "profile", { body: { code: this.code } });
      await loadProfile();
      await sync();
      if (profile) location.replace("#/me");
      else this.lost = new Lost(t("profile.blocked"));
    } catch (error) {
      this.lost = new Lost(refusalText(error));
    }
  }

  view() {
    const accept = h("button.primary", { onclick: () => this.accept() }, t("devices.accept"));
    const way = isBlocked ? h("p.note", t("profile.blocked")) : accept;
    return (
      this.lost?.view() ??
      narrowPanel(t("devices.accept-title"), realBrowserOffer(), h("p", t("devices.accept-about")), way)
    );
  }
}
