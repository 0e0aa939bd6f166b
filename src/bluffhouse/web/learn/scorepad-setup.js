// Before the scorepad: which game, under which rules, and who plays.

import { RulesDraft } from "../play/house-rules.js";
import { boxInUse } from "../play/new-table.js";
import { h } from "../ui/dom.js";
import { inputOf, select } from "../ui/fields.js";
import { art, entryFor, menu } from "../ui/games.js";
import { range } from "../ui/numbers.js";
import { narrowPanel } from "../ui/panels.js";
import { isVisible, t } from "../ui/text.js";

/** The form that asks for the game, the players' names and the house rules before a real game is scored. */
export class ScorepadSetup {
  games = menu.games.filter(({ name }) => art[name].hasScorepad);
  game = this.games[0].name;
  players = 3;
  drafts = Object.fromEntries(this.games.map(({ name }) => [name, new RulesDraft(name, () => boxInUse(name))]));
  /** @type {string[]} */
  names = [];

  /** Draw the form. Its button hands the notes of a new game to `begin`.
   * @param {(notes: PadNotes) => Promise<unknown>} begin */
  view(begin) {
    const { game } = this;
    const { players } = entryFor(game);
    const count = Math.max(players[0], this.players);
    const set = (/** @type {string} */ key) => (/** @type {Json} */ value) => Object.assign(this, { [key]: value });
    const seats = range(1, count).map((number) => t("seat", { number }));
    const fields = seats.map((label, seat) => {
      const oninput = (/** @type {Event} */ event) => Object.assign(this.names, { [seat]: inputOf(event).value });
      const props = {
        type: "text",
        dir: "auto",
        maxlength: 40,
        value: this.names[seat] ?? "",
        placeholder: t("lobby.their-name"),
        oninput,
      };
      return h("label.field", h("span", label), h("input", props));
    });
    const draft = this.drafts[game];
    const notes = () => {
      const names = seats.map((label, seat) => (isVisible(this.names[seat] ?? "") ? this.names[seat] : label));
      return { game, rules: draft.rules, names, entries: [] };
    };
    return narrowPanel(
      t("pad.title"),
      h("p", t("pad.about")),
      select(
        t("lobby.game"),
        game,
        this.games.map(({ name }) => [name, t(`${name}.name`)]),
        set("game"),
      ),
      select(
        t("home.players"),
        count,
        players.map((n) => [n, String(n)]),
        set("players"),
      ),
      h("div.stack.names", fields),
      h("button.primary", { onclick: () => draft.edits.addUnlessFailed(() => begin(notes())) }, t("pad.begin")),
      h("h2", t("rules.house")),
      draft.form(count),
    );
  }
}
