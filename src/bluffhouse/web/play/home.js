// The first screen: go back to a table, or choose a game.

import { calendarDay, myNameButton, profile, recoveryReminder } from "../me/profile.js";
import { screenSignal, upload } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { portrait } from "../ui/faces.js";
import { filePicker, toggle } from "../ui/fields.js";
import { loadModule } from "../ui/files.js";
import { entryFor, hasCoach, menu, poster, withBoards } from "../ui/games.js";
import { icon } from "../ui/icons.js";
import { realBrowserOffer } from "../ui/links.js";
import { closeSheet, openSheet } from "../ui/overlays.js";
import { hasText, t } from "../ui/text.js";
import {
  againstBots,
  changeTableChoice,
  chooseRules,
  chosenRules,
  hasChosenRules,
  includesPreset,
  myBox,
  openTable,
  tableChoice,
  useMyBox,
} from "./new-table.js";

/** The home page. */
export default class HomeScreen {
  /** @type {import("./my-tables.js").MyTables | undefined} */
  #tables;

  constructor() {
    addEventListener("profile", () => this.#loadTables(), { signal: screenSignal() });
    this.#loadTables();
  }

  /** Load the lists of my tables, once there is a profile. A newcomer needs none of their code. */
  async #loadTables() {
    if (!profile) return;
    const signal = screenSignal();
    const { MyTables } = await loadModule(import("./my-tables.js"));
    if (!signal.aborted) this.#tables ??= new MyTables();
  }

  /** Draw this screen's buttons in the top bar. */
  tools() {
    return myNameButton();
  }

  /** Draw this screen. */
  view() {
    return h(
      "div.home",
      h("h1", { tabindex: -1, "data-focus": true }, t("home.title")),
      realBrowserOffer(),
      !profile?.games &&
        h("p.small.reminder", t("sign-in.before"), " ", h("a.link", { href: "#/link" }, t("sign-in.title"))),
      recoveryReminder(),
      this.#tables?.view(false),
      h("div.columns", menu.games.map(gameCard)),
      h("p.lead", t("home.lead")),
      h(
        "div.presets",
        h("a.button", { href: "#/me" }, t("profile.title")),
        h("a.button", { href: "#/study" }, t("study.title")),
        h("a.button", { href: "#/board" }, t("board.title")),
        h("a.button", { href: "#/pad" }, t("pad.title")),
        h("a.button", { href: "#/link" }, t("sign-in.paste")),
        filePicker(t("home.open-record"), replayFile),
      ),
      this.#tables?.view(true),
      h(
        "footer.small",
        menu.games.map(({ name }) => `${t(`${name}.credit`)} `),
        t("home.unaffiliated"),
      ),
    );
  }
}

/** Open a game record from a file as a replay. @param {File} file */
async function replayFile(file) {
  const { openRecord } = await loadModule(import("../learn/records.js"));
  openRecord((await upload("replays", file)).record, "replay");
}

/** Open a new table, and fetch the code that draws it meanwhile. @type {typeof openTable} */
function play(...table) {
  withBoards(import("./table-screen.js"));
  return openTable(...table);
}

/** Draw one game's card: its poster, my opponents, and the ways to play and to learn it. @param {MenuEntry} entry */
function gameCard({ name, players }) {
  const choice = tableChoice(name);
  const rivals = ["Fox", "Owl", "Crow"].slice(0, choice.players - 1);
  const withFriends = () => play(name, Array(players.at(-1)).fill("open"), { wait: true });
  const showRules = async () => (await withBoards(import("../table/rulebook.js"))).showRules(name, chosenRules(name));
  return h(
    "section.panel.game",
    { "aria-label": t(`${name}.name`) },
    h("h2.unseen", t(`${name}.name`)),
    poster(name),
    h("p", t(`${name}.about`)),
    h(
      "button.rivals",
      { onclick: () => openSheet("home.opponents", () => opponentsForm(name)) },
      h(
        "span.huddle",
        rivals.map((nickname, index) => portrait({ name: nickname, bot: choice.bot }, index + 1)),
      ),
      h("span.grow", t("home.against", { n: rivals.length, bot: choice.bot })),
      icon("next"),
    ),
    boxToggle(name),
    h(
      "div.pair",
      h("button.primary", { onclick: () => play(name, againstBots(choice)) }, t("home.play-bots")),
      h("button.second", { onclick: withFriends }, t("home.play-friends")),
    ),
    hasCoach(name) && dailyLink(name),
    h(
      "div.row",
      hasText(`${name}.guide`) && h("a.link", { href: `#/learn/${name}` }, t("home.learn")),
      h("button.link", { onclick: showRules }, t("rules.title")),
      h("button.link", { onclick: () => editRules(name) }, t("rules.house")),
      hasChosenRules(name) && h("span.tag.now", t("rules.on")),
    ),
  );
}

/** Draw the tick for playing with my box, if it differs from the standard cards. @param {string} game */
function boxToggle(game) {
  const box = myBox(game);
  if (!box || includesPreset(entryFor(game).rules, box)) return null;
  return toggle(t("rules.use-box"), includesPreset(chosenRules(game), box), (isUsed) => useMyBox(game, isUsed));
}

/** Draw the link to a game's daily puzzle, with my streak. @param {string} game */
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

/** Draw the choice of how many play, and which bot I play against. @param {string} game */
function opponentsForm(game) {
  const { players, bots } = entryFor(game);
  const choice = tableChoice(game);
  const sizeButton = (/** @type {number} */ n) =>
    h(
      "button",
      { "aria-pressed": n === choice.players, onclick: () => changeTableChoice(game, { players: n }) },
      t("home.players-n", { n }),
    );
  const choose = (/** @type {string} */ bot) => {
    changeTableChoice(game, { bot });
    closeSheet();
  };
  const botButton = (/** @type {string} */ bot, /** @type {number} */ index) =>
    h(
      "button.rivals",
      { "aria-pressed": bot === choice.bot, onclick: () => choose(bot) },
      portrait({ bot }, index % 4),
      h("span.grow", h("strong", t(`bot.${bot}.name`)), h("small", t(`bot.${bot}.about`))),
    );
  return [h("div.pair", players.map(sizeButton)), bots.map(botButton)];
}

/** Open the sheet with the house rules of my next tables. No table is made until I play. @param {string} game */
async function editRules(game) {
  const { RulesDraft } = await withBoards(import("./house-rules.js"));
  const draft = new RulesDraft(
    game,
    () => chosenRules(game),
    (rules) => chooseRules(game, rules),
  );
  const start = () => draft.edits.addUnlessFailed(() => play(game, againstBots(tableChoice(game))));
  openSheet("rules.house", () => [
    draft.form(tableChoice(game).players),
    h("button.primary", { onclick: start }, t("home.play-bots")),
  ]);
}
