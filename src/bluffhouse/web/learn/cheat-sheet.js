// A table's lessons on one page, each with what it gains.

import { Resource } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { loadingScreen } from "../ui/panels.js";
import { t } from "../ui/text.js";

/** Draw one lesson, with what it gains among each kind of rival. @param {import("shapes").Tip} tip */
function tipRow({ lesson, gains }) {
  return h(
    "li",
    h("h2", t(`lesson.${lesson}.title`)),
    h("p", t(`lesson.${lesson}.rule`)),
    h("p.small", t("cheat.gains", { gains: gains.map((gain) => t("cheat.gain", gain)) })),
  );
}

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
    const rows = (sheets[players] ?? []).map(tipRow);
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
