// The first screen: go back to a table, or choose a game.

import { calendarDay, editMe, me, profile } from "../me/profile.js";
import { upload } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { portrait } from "../ui/faces.js";
import { filePicker, toggle } from "../ui/fields.js";
import { loadModule } from "../ui/files.js";
import {
  againstBots,
  chosenRules,
  entryFor,
  menu,
  myBox,
  openTable,
  poster,
  tableChoice,
  withBoards,
} from "../ui/games.js";
import { icon } from "../ui/icons.js";
import { realBrowserOffer } from "../ui/links.js";
import { closeSheet, openSheet } from "../ui/overlays.js";
import { store } from "../ui/storage.js";
import { hasText, t } from "../ui/text.js";
import { MyTables } from "./my-tables.js";

export class Home {
  tables = new MyTables();

  tools() {
    const name = h("span.name", { dir: "auto", translate: "no" }, me().name);
    return h("button.me", { title: t("me.title"), onclick: () => editMe() }, portrait(me(), 0), name);
  }

  view() {
    const open = async (/** @type {File} */ file) =>
      (await loadModule(import("../learn/records.js"))).openRecord((await upload("replays", file)).record, "replay");
    return h(
      "div.home",
      h("h1", { tabindex: -1, "data-focus": true }, t("home.title")),
      realBrowserOffer(),
      this.tables.view(false),
      h("div.columns", menu.games.map(gameCard)),
      h("p.lead", t("home.lead")),
      h(
        "div.presets",
        h("a.button", { href: "#/me" }, t("profile.title")),
        h("a.button", { href: "#/study" }, t("study.title")),
        h("a.button", { href: "#/board" }, t("board.title")),
        h("a.button", { href: "#/pad" }, t("pad.title")),
        filePicker(t("home.open-record"), open),
      ),
      this.tables.view(true),
      h(
        "footer.small",
        menu.games.map(({ name }) => `${t(`${name}.credit`)} `),
        t("home.unaffiliated"),
      ),
    );
  }
}

/** @param {string} game @param {Params} changes */
const wish = (game, changes) => store(`wish.${game}`, { ...tableChoice(game), ...changes });

/** @param {MenuEntry} entry */
function gameCard({ name, players, rules, drills }) {
  const wished = tableChoice(name);
  const rivals = ["Fox", "Owl", "Crow"].slice(0, wished.players - 1);
  const withFriends = () => openTable(name, Array(players.at(-1)).fill("open"), { wait: true });
  const showRules = async () =>
    (await withBoards(import("../table/rulebook.js"))).showRules(name, { ...rules, ...chosenRules(name) });
  return h(
    "section.panel.game",
    { "aria-label": t(`${name}.name`) },
    h("h2.unseen", t(`${name}.name`)),
    poster(name),
    h("p", t(`${name}.about`)),
    h(
      "button.rivals",
      { onclick: () => openSheet("home.opponents", () => opponents(name)) },
      h(
        "span.huddle",
        rivals.map((nickname, index) => portrait({ name: nickname, bot: wished.bot }, index + 1)),
      ),
      h("span.grow", t("home.against", { n: rivals.length, bot: wished.bot })),
      icon("next"),
    ),
    myBox(name) && toggle(t("rules.use-box"), wished.box, (box) => wish(name, { box })),
    h(
      "div.pair",
      h("button.primary", { onclick: () => openTable(name, againstBots(wished)) }, t("home.play-bots")),
      h("button.second", { onclick: withFriends }, t("home.play-friends")),
    ),
    drills.length > 0 && dailyLink(name),
    h(
      "div.row",
      hasText(`${name}.guide`) && h("a.link", { href: `#/learn/${name}` }, t("home.learn")),
      h("button.link", { onclick: showRules }, t("rules.title")),
      h("button.link", { onclick: () => editRules(name) }, t("rules.house")),
      wished.rules && h("span.tag.now", t("rules.on")),
    ),
  );
}

/** @param {string} game */
function dailyLink(game) {
  const { day = "", length: n = 0 } = profile?.streaks[game] ?? {};
  const tag = n > 0 && day >= calendarDay(1) ? t("daily.streak", { n }) : day === calendarDay(0) && t("daily.missed");
  return h(
    "a.button",
    { href: `#/daily/${game}` },
    t("daily.title"),
    tag && h("span.tag", { class: { now: day < calendarDay(0) } }, tag),
  );
}

/** @param {string} game */
function opponents(game) {
  const { players, bots } = entryFor(game);
  const wished = tableChoice(game);
  const count = (/** @type {number} */ n) =>
    h(
      "button",
      { "aria-pressed": n === wished.players, onclick: () => wish(game, { players: n }) },
      t("home.players-n", { n }),
    );
  const choose = (/** @type {string} */ bot) => {
    wish(game, { bot });
    closeSheet();
  };
  const option = (/** @type {string} */ bot, /** @type {number} */ index) =>
    h(
      "button.rivals",
      { "aria-pressed": bot === wished.bot, onclick: () => choose(bot) },
      portrait({ bot }, index % 4),
      h("span.grow", h("strong", t(`bot.${bot}.name`)), h("small", t(`bot.${bot}.about`))),
    );
  return [h("div.pair", players.map(count)), bots.map(option)];
}

/** They hold for my new tables, and no table is made until I play. @param {string} game */
async function editRules(game) {
  const { RulesDraft } = await withBoards(import("./house-rules.js"));
  const { rules, host_rules } = entryFor(game);
  const isUsual = (/** @type {Params} */ now) => JSON.stringify(now) === JSON.stringify({ ...rules, ...host_rules });
  const draft = new RulesDraft(game, chosenRules(game), (now) =>
    wish(game, { rules: isUsual(now) ? undefined : now, box: false }),
  );
  const play = () => draft.edits.conclude(() => openTable(game, againstBots(tableChoice(game))));
  openSheet("rules.house", () => [
    draft.form(tableChoice(game).players),
    h("button.primary", { onclick: play }, t("home.play-bots")),
  ]);
}
