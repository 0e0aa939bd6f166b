// Small screens on the way to a table.

import { h } from "../shared/dom.js";
import { t } from "../shared/text.js";

/** @param {string} title @param {...Child} content */
export const passage = (title, ...content) =>
  h("section.panel.narrow", h("h1", { tabindex: -1, "data-focus": true }, title), content);

export const loading = () => h("p.loading", { role: "status" }, t("line.loading"));

/** A dead end, with a way on. */
export class Lost {
  /** @param {string} reason */
  constructor(reason) {
    this.reason = reason;
  }

  view() {
    return passage(t("lost.title"), h("p", this.reason), h("a.button.primary", { href: "#/" }, t("lost.home")));
  }
}
