// Before the scorepad: which game, under which rules, and who plays.

import { passage } from "../screens/passages.js";
import { h } from "../shared/dom.js";
import { inputOf, select } from "../shared/fields.js";
import { art, entryFor, menu, myBox } from "../shared/games.js";
import { RulesDraft } from "../shared/house-rules.js";
import { shows } from "../shared/names.js";
import { range } from "../shared/numbers.js";
import { t } from "../shared/text.js";

export class ScorepadSetup {
  games = menu.games.filter(({ name }) => art[name].hasScorepad);
  game = this.games[0].name;
  players = 3;
  drafts = Object.fromEntries(this.games.map(({ name }) => [name, new RulesDraft(name, myBox(name) ?? {})]));
  /** @type {string[]} */
  names = [];

  /** @param {(notes: import("./scorepad.js").Notes) => Promise<unknown>} begin */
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
      const names = seats.map((label, seat) => (shows(this.names[seat] ?? "") ? this.names[seat] : label));
      return { game, rules: draft.rules, names, entries: [] };
    };
    return passage(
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
      h("button.primary", { onclick: () => draft.edits.conclude(() => begin(notes())) }, t("pad.begin")),
      h("h2", t("rules.house")),
      draft.form(count),
    );
  }
}
