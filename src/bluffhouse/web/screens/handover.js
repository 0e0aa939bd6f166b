import { api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { realBrowserOffer } from "../shared/links.js";
import { keepTable, tokensFor } from "../shared/memory.js";
import { explain } from "../shared/overlays.js";
import { t } from "../shared/text.js";
import { Lost, passage } from "./passages.js";

/** Brings a seat to this device, once a person says so: a chat program may open the link first. */
export class Handover {
  /** @type {Lost | undefined} */
  lost;

  /** @param {string} id @param {string} code */
  constructor(id, code) {
    this.id = id;
    this.code = code;
  }

  async accept() {
    const { id, code } = this;
    try {
      const { token } = await api("POST", `tables/${id}/devices`, { body: { code, beside: tokensFor(id) } });
      keepTable(id, { tokens: [...tokensFor(id), token] });
      location.replace(`#/t/${id}`);
    } catch (error) {
      this.lost = new Lost(explain(error));
    }
  }

  view() {
    const accept = h("button.primary", { onclick: () => this.accept() }, t("handover.accept"));
    return this.lost?.view() ?? passage(t("handover.title"), realBrowserOffer(), h("p", t("handover.about")), accept);
  }
}
