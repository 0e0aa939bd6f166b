// A few rules of thumb on one page, each with what it costs.

import { api } from "../ui/api.js";
import { h, redraw } from "../ui/dom.js";
import { loading } from "../ui/panels.js";
import { t } from "../ui/text.js";

/** @param {number} share */
const points = (share) => (100 * Math.max(0, share)).toFixed(1);

export class CheatSheet {
  /** By the number of players. @type {Record<string, import("shapes").Tip[]> | undefined} */
  sheets;

  /** @param {string} game @param {string} players */
  constructor(game, players) {
    this.game = game;
    this.players = players;
    api("GET", `games/${game}/cheat-sheets`).then(({ sheets }) => Object.assign(this, { sheets }) && redraw());
  }

  title() {
    return t("cheat.title");
  }

  view() {
    const { game, sheets } = this;
    if (!sheets) return loading();
    const players = this.players in sheets ? this.players : Object.keys(sheets)[0];
    const rows = (sheets[players] ?? []).map(({ rule, cost, margin, without }) =>
      h(
        "li",
        h("h2", t(`${game}.situation.${rule.split(".")[0]}`)),
        h("p", t(`${game}.thumb.${rule}`)),
        h("p.small", t("cheat.cost", { cost: points(cost), margin: points(margin), without: points(without) })),
      ),
    );
    const sizes = Object.keys(sheets).map((n) =>
      h("a.button", { href: `#/cheat/${game}/${n}`, "aria-current": n === players }, t("home.players-n", { n })),
    );
    return h(
      "section.panel.cheat-sheet",
      h(
        "h1",
        { tabindex: -1, "data-focus": true },
        `${this.title()}: ${t(`${game}.name`)}, ${t("home.players-n", { n: players })}`,
      ),
      h("ol.stack", rows),
      h("p.small", t("cheat.method")),
      h("div.row.unprinted", sizes, h("button.primary", { onclick: () => print() }, t("cheat.print"))),
      h("p.small", t(`${game}.credit`), " ", t("home.unaffiliated")),
    );
  }
}
