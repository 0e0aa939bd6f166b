// The far end of "Add another device".

import { api } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { realBrowserOffer } from "../ui/links.js";
import { refusalText } from "../ui/notices.js";
import { errorPanel, narrowPanel } from "../ui/panels.js";
import { t } from "../ui/text.js";
import { loadProfile, profile } from "./profile.js";
import { isCookieBlocked, syncProfile } from "./sync.js";

/** The screen that brings a profile to this device, once a person says so: a chat program may open the link first. */
export default class LinkScreen {
  /** Why the link did not work. */
  refusal = "";

  /** @param {string} code */
  constructor(code) {
    this.code = code;
  }

  /** Join the profile that made the link, and go to its page. */
  async accept() {
    try {
      await api("POST", "profile", { body: { code: this.code } });
      await loadProfile();
      await syncProfile();
      if (profile) location.replace("#/me");
      else this.refusal = t("profile.blocked");
    } catch (error) {
      this.refusal = refusalText(error);
    }
  }

  view() {
    if (this.refusal) return errorPanel(this.refusal);
    const accept = h("button.primary", { onclick: () => this.accept() }, t("devices.accept"));
    return narrowPanel(
      t("devices.accept-title"),
      realBrowserOffer(),
      h("p", t("devices.accept-about")),
      isCookieBlocked ? h("p.note", t("profile.blocked")) : accept,
    );
  }
}
