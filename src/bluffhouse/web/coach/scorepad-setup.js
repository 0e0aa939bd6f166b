// Before the scorepad: which game, under which rules, and who plays.

import { passage } from "../screens/passages.js";
import { h } from "../shared/dom.js";
import { inputOf, select } from "../shared/fields.js";
import { entryFor, menu, presetsOf } from "../shared/games.js";
import { distinct } from "../shared/names.js";
import { range } from "../shared/numbers.js";
import { t } from "../shared/text.js";

export class ScorepadSetup {
  game = menu.games[0].name;
  players = 3;
  preset = "";
  /** @type {string[]} */
  names = [];

  /** @param {(notes: import("./scorepad.js").Notes) => unknown} begin */
  view(begin) {
    const { game } = this;
    const { players } = entryFor(game);
    const count = Math.max(players[0], this.players);
    const presets = presetsOf(game);
    const preset = this.preset in presets ? this.preset : "rules.standard";
    const set = (/** @type {string} */ key) => (/** @type {Json} */ value) => Object.assign(this, { [key]: value });
    const seats = range(1, count).map((number) => t("seat", { number }));
    const fields = seats.map((label, seat) => {
      const oninput = (/** @type {Event} */ event) => Object.assign(this.names, { [seat]: inputOf(event).value });
      const props = {
        type: "text",
        maxlength: 36,
        value: this.names[seat] ?? "",
        placeholder: t("lobby.their-name"),
        oninput,
      };
      return h("label.field", h("span", label), h("input", props));
    });
    const names = () => distinct(seats.map((label, seat) => this.names[seat]?.trim().replace(/\s+/g, " ") || label));
    return passage(
      t("pad.title"),
      h("p", t("pad.about")),
      select(
        t("lobby.game"),
        game,
        menu.games.map(({ name }) => [name, t(`${name}.name`)]),
        set("game"),
      ),
      select(
        t("rules.house"),
        preset,
        Object.keys(presets).map((key) => [key, t(key)]),
        set("preset"),
      ),
      select(
        t("home.players"),
        count,
        players.map((n) => [n, String(n)]),
        set("players"),
      ),
      h("div.stack.names", fields),
      h(
        "button.primary",
        { onclick: () => begin({ game, rules: presets[preset], names: names(), entries: [] }) },
        t("pad.begin"),
      ),
    );
  }
}
