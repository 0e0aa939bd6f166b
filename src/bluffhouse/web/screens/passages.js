// Small screens on the way to a table.

import { api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { againstBots, art, emblem, openTable } from "../shared/games.js";
import { realBrowserOffer } from "../shared/links.js";
import { keepTable, tokensFor } from "../shared/memory.js";
import { explain } from "../shared/overlays.js";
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

/** The story and the idea of a game, before a guided first one. */
export class Story {
  /** @param {string} game */
  constructor(game) {
    this.game = game;
  }

  view() {
    const guide = /** @type {Params} */ (art[this.game].guide);
    const seats = againstBots({ players: guide.players, bot: "casual" });
    return passage(
      t(`${this.game}.name`),
      emblem(this.game),
      t(`${this.game}.guide`)
        .split("\n")
        .map((line) => h("p", line)),
      h(
        "button.primary",
        { onclick: () => openTable(this.game, seats, { rules: guide.rules, guided: true }) },
        t("guide.start"),
      ),
    );
  }
}
