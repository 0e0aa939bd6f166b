// The first screen: choose a game, or go back to a table.

import { api, upload } from "../shared/api.js";
import { h, redraw } from "../shared/dom.js";
import { filePicker, select, toggle } from "../shared/fields.js";
import { againstBots, art, emblem, menu, myBox, openTable, wishFor } from "../shared/games.js";
import { realBrowserOffer } from "../shared/links.js";
import { keepTable, myTables, remember } from "../shared/memory.js";
import { company, nameOf } from "../shared/names.js";
import { notify } from "../shared/overlays.js";
import { openRecord } from "../shared/records.js";
import { showRules } from "../shared/rulebook.js";
import { list, t } from "../shared/text.js";

const PAGE = 8;

export class Home {
  /** @type {Map<string, Table>} */
  tables = new Map();
  listed = 0;
  ids = Object.entries(myTables())
    .sort(([, a], [, b]) => b.at - a.at)
    .map(([id]) => id);

  constructor() {
    this.listMore();
  }

  listMore() {
    for (const id of this.ids.slice(this.listed, this.listed + PAGE)) {
      const read = (/** @type {string | undefined} */ token) => api("GET", `tables/${id}`, { token });
      read(myTables()[id]?.tokens[0])
        .catch((error) => (error.status === 401 ? read(undefined) : Promise.reject(error)))
        .then((table) => this.tables.set(id, table) && redraw())
        // The token is kept, since the server may be on another database only for now.
        .catch((error) => error.status === 404 || Promise.reject(error));
    }
    this.listed += PAGE;
  }

  view() {
    return h(
      "div.home",
      h("h1", { tabindex: -1, "data-focus": true }, t("home.title")),
      h("p.lead", t("home.lead")),
      realBrowserOffer(),
      h(
        "div.columns",
        menu.games.map((game) => this.game(game)),
      ),
      this.ids.some((id) => this.tables.has(id) && myTables()[id]) && this.myTables(),
      h(
        "footer.stack",
        h(
          "div.presets",
          h("a.button", { href: "#/study" }, t("study.title")),
          h("a.button", { href: "#/pad" }, t("pad.title")),
          filePicker(t("home.open-record"), async (file) =>
            openRecord((await upload("replays", file)).record, "replay"),
          ),
        ),
        h(
          "p.small",
          menu.games.map(({ name }) => `${t(`${name}.credit`)} `),
          t("home.unaffiliated"),
        ),
      ),
    );
  }

  /** @param {MenuEntry} entry */
  game({ name, players, rules, bots }) {
    const wish = wishFor(name);
    const withBots = againstBots(wish);
    const change = (/** @type {string} */ key) => (/** @type {Json} */ value) =>
      remember(`wish.${name}`, { ...wish, [key]: value });
    /** @param {string} style @param {string} label @param {string[]} seats @param {boolean} wait */
    const opener = (style, label, seats, wait) =>
      h(`button.${style}`, { onclick: () => openTable(name, seats, { wait }) }, t(label));
    return h(
      "section.panel.game",
      { "aria-label": t(`${name}.name`) },
      emblem(name),
      h("h2", t(`${name}.name`)),
      h("p", t(`${name}.about`)),
      h(
        "div.pair",
        select(
          t("home.players"),
          wish.players,
          players.map((count) => [count, String(count)]),
          change("players"),
        ),
        select(
          t("home.opponents"),
          wish.bot,
          bots.map((bot) => [bot, t(`bot.${bot}.name`)]),
          change("bot"),
        ),
      ),
      h("p.small", t(`bot.${wish.bot}.about`)),
      myBox(name) && toggle(t("rules.use-box"), wish.box, change("box")),
      h(
        "div.pair",
        opener("primary", "home.play-bots", withBots, false),
        opener("second", "home.play-friends", Array(players.at(-1)).fill("open"), true),
      ),
      h(
        "div.row",
        art[name].guide && h("a.link", { href: `#/learn/${name}` }, t("home.learn")),
        h("button.link", { onclick: () => showRules(name, rules) }, t("rules.title")),
        opener("link", "rules.house", withBots, true),
      ),
    );
  }

  myTables() {
    const rows = this.ids.map((id) => {
      const table = this.tables.get(id);
      const mine = myTables()[id];
      if (!table || !mine) return null;
      const forget = () => {
        keepTable(id, null);
        notify(t("home.forgotten", { game: table.view.game.name }), () => keepTable(id, mine));
      };
      return h(
        "li",
        { key: id },
        h(
          "a",
          { href: `#/t/${id}` },
          h("strong", t(`${table.view.game.name}.name`)),
          h("span.small", list(company(table).map(nameOf))),
        ),
        table.legal_moves.length ? h("span.tag.now", t("table.your-turn")) : h("span.tag", t(`home.${table.status}`)),
        table.status !== "playing" && h("button.link", { onclick: forget }, t("home.forget")),
      );
    });
    return h(
      "section.panel",
      h("h2", t("home.my-tables")),
      h("ul.rows", rows),
      this.listed < this.ids.length && h("button.link", { onclick: () => this.listMore() }, t("home.older")),
    );
  }
}
