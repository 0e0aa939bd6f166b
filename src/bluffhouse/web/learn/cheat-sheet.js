// A few rules of thumb on one page, each with what it costs.

import { Resource } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { loadingScreen } from "../ui/panels.js";
import { t } from "../ui/text.js";

/** A chance to win as hundredths with one decimal, and never below zero. @param {number} share */
const hundredths = (share) => (100 * Math.max(0, share)).toFixed(1);

/** The screen of a game's cheat sheet, for one number of players. */
export default class CheatSheetScreen {
  /** @param {string} game @param {string} players */
  constructor(game, players = "") {
    this.game = game;
    this.players = players;
    /** @type {Resource<import("shapes").CheatSheets>} */
    this.loading = new Resource("sheet", (request) => request("GET", `games/${game}/cheat-sheets`));
  }

  /** The text for the browser's tab while this screen is shown. */
  title() {
    return t("cheat.title");
  }

  /** Draw this screen. */
  view() {
    const { game } = this;
    const sheets = this.loading.value?.sheets;
    if (!sheets) return loadingScreen(this.loading);
    const players = this.players in sheets ? this.players : Object.keys(sheets)[0];
    const rows = (sheets[players] ?? []).map(({ rule, cost, margin, without }) =>
      h(
        "li",
        h("h2", t(`${game}.situation.${rule.split(".")[0]}`)),
        h("p", t(`${game}.thumb.${rule}`)),
        h(
          "p.small",
          t("cheat.cost", { cost: hundredths(cost), margin: hundredths(margin), without: hundredths(without) }),
        ),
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
