import { api } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { realBrowserOffer } from "../ui/links.js";
import { refusalText } from "../ui/overlays.js";
import { Lost, narrowPanel } from "../ui/panels.js";
import { keepTable, tokensFor } from "../ui/storage.js";
import { t } from "../ui/text.js";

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
      this.lost = new Lost(refusalText(error));
    }
  }

  view() {
    const accept = h("button.primary", { onclick: () => this.accept() }, t("handover.accept"));
    return (
      this.lost?.view() ?? narrowPanel(t("handover.title"), realBrowserOffer(), h("p", t("handover.about")), accept)
    );
  }
}
