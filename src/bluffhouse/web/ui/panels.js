// Small screens on the way to a table.

import { h } from "./dom.js";
import { t } from "./text.js";

/** @param {string} title @param {...Child} content */
export const narrowPanel = (title, ...content) =>
  h("section.panel.narrow", h("h1", { tabindex: -1, "data-focus": true }, title), content);

export const loading = () => h("p.loading", { role: "status" }, t("line.loading"));

/** A dead end, with a way on. */
export class Lost {
  /** @param {string} reason */
  constructor(reason) {
    this.reason = reason;
  }

  view() {
    return narrowPanel(t("lost.title"), h("p", this.reason), h("a.button.primary", { href: "#/" }, t("lost.home")));
  }
}
