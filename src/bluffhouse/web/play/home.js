// The place "Play", which is the home page: what is waiting for me, and a new game.

import { myNameButton, profile, recoveryReminder } from "../me/profile.js";
import { screenSignal } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { botButtons, portrait } from "../ui/faces.js";
import { toggle } from "../ui/fields.js";
import { loadModule } from "../ui/files.js";
import { botsFor, entryFor, menu, poster, withBoards } from "../ui/games.js";
import { realBrowserOffer } from "../ui/links.js";
import { closeSheet, openSheet } from "../ui/overlays.js";
import { hasText, t } from "../ui/text.js";
import {
  againstBots,
  changeTableChoice,
  chooseRules,
  chosenRules,
  hasChosenRules,
  hasTried,
  includesPreset,
  myBox,
  openTable,
  tableChoice,
  useMyBox,
} from "./new-table.js";

/** The home page. */
export default class HomeScreen {
  place = "play";
  /** @type {import("./waiting.js").Waiting | undefined} */
  #waiting;

  constructor() {
    addEventListener("profile", () => this.#loadWaiting(), { signal: screenSignal() });
    this.#loadWaiting();
  }

  /** Load what is waiting for me, once there is a profile. A newcomer needs none of that code. */
  async #loadWaiting() {
    if (!profile) return;
    const signal = screenSignal();
    const { Waiting } = await loadModule(import("./waiting.js"));
    if (!signal.aborted) this.#waiting ??= new Waiting();
  }

  /** Draw this screen's buttons in the top bar. */
  tools() {
    return myNameButton();
  }

  /** Draw this screen. */
  view() {
    return h(
      "div.home",
      h("h1", { class: { unseen: Boolean(profile) }, tabindex: -1, "data-focus": true }, t("home.title")),
      realBrowserOffer(),
      this.#waiting?.view(),
      h("div.columns", menu.games.map(gameCard)),
      h("a.button", { href: "#/night" }, t("night.home")),
      this.#waiting?.lastGame(),
      recoveryReminder(),
      !profile?.games && [
        h("p.lead", t("home.lead")),
        h("p.small.reminder", t("sign-in.before"), " ", h("a.link", { href: "#/link" }, t("sign-in.title"))),
      ],
      h("div.row", h("a.link", { href: "#/link" }, t("sign-in.paste"))),
      h(
        "footer.small",
        menu.games.map(({ name }) => `${t(`${name}.credit`)} `),
        t("home.unaffiliated"),
      ),
    );
  }
}

/** Open a new table, and fetch the code that draws it meanwhile. @type {typeof openTable} */
function play(...table) {
  withBoards(import("./table-screen.js"));
  return openTable(...table);
}

/** Draw one game's card. For someone who has never tried the game, it leads first to the guided one.
 * @param {MenuEntry} entry */
function gameCard({ name, players }) {
  const choice = tableChoice(name);
  const rivals = ["Fox", "Owl", "Crow"].slice(0, choice.players - 1);
  const withFriends = () => play(name, Array(players.at(-1)).fill("open"), { wait: true });
  const offersGuide = !hasTried(name) && hasText(`${name}.guide`);
  return h(
    "section.panel.game",
    { "aria-label": t(`${name}.name`) },
    h("h2.unseen", t(`${name}.name`)),
    poster(name),
    h("p", { class: { tried: hasTried(name) } }, t(`${name}.about`)),
    offersGuide && h("a.button.primary", { href: `#/learn/${name}` }, t("home.learn")),
    h(
      "div.pair",
      h(
        "button",
        { class: { primary: !offersGuide }, onclick: () => play(name, againstBots(choice)) },
        t("home.play-bots"),
      ),
      h("button", { class: { second: !offersGuide }, onclick: withFriends }, t("home.play-friends")),
    ),
    h(
      "div.line",
      h(
        "button.rivals",
        { onclick: () => openSheet("home.opponents", () => opponentsForm(name)) },
        h(
          "span.huddle",
          rivals.map((nickname, index) => portrait({ name: nickname, bot: choice.bot }, index + 1)),
        ),
        h(
          "span.grow",
          h("u", t("home.opponents")),
          h("small", t("home.against", { n: rivals.length, bot: choice.bot })),
        ),
      ),
      h(
        "span.row",
        h("button.link", { onclick: () => editRules(name) }, t("rules.house")),
        hasChosenRules(name) && h("span.tag.now", t("rules.on")),
      ),
    ),
    boxToggle(name),
  );
}

/** Draw the tick for playing with my box, if it differs from the standard cards. @param {string} game */
function boxToggle(game) {
  const box = myBox(game);
  if (!box || includesPreset(entryFor(game).rules, box)) return null;
  return toggle(t("rules.use-box"), includesPreset(chosenRules(game), box), (isUsed) => useMyBox(game, isUsed));
}

/** Draw the choice of how many play, and which bot I play against. @param {string} game */
function opponentsForm(game) {
  const { players } = entryFor(game);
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
  return [h("div.pair", players.map(sizeButton)), botButtons(botsFor(game, choice.players), choose, choice.bot)];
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
