// Tapping in a game as it is played on a real table.

import { loading, passage } from "../screens/passages.js";
import { api } from "../shared/api.js";
import { h, redraw } from "../shared/dom.js";
import { inputOf, select } from "../shared/fields.js";
import { art, entryFor, menu } from "../shared/games.js";
import { recall, remember } from "../shared/memory.js";
import { range } from "../shared/numbers.js";
import { closeSheet, explain, notify, openSheet } from "../shared/overlays.js";
import { openRecord, recordLink } from "../shared/records.js";
import { namesIn, t, tell } from "../shared/text.js";
import { board } from "../table/board.js";
import { verdict } from "../table/ending.js";

/** @typedef {{ game: string, rules: Params, names: string[], entries: string[] }} Sheet */

export class Scorepad {
  /** @type {Sheet | null} */
  sheet = recall("pad", null);
  /** @type {{ table: View, seat: number | null, asked: View, is_showing: boolean, record: string } | undefined} */
  pad;
  setup = { game: menu.games[0].name, players: 3, preset: "", names: /** @type {string[]} */ ([]) };
  isBusy = false;

  constructor() {
    if (this.sheet)
      this.enter(this.sheet)
        .catch((error) => notify(explain(error)))
        .then(redraw);
  }

  /** Nothing is kept until the rules have accepted it. @param {Sheet} sheet */
  async enter(sheet) {
    this.isBusy = true;
    try {
      this.pad = await api("POST", "scorepad", { body: sheet, retries: 2 });
      this.sheet = sheet;
      remember("pad", sheet);
    } finally {
      this.isBusy = false;
    }
  }

  title() {
    return t("pad.title");
  }

  view() {
    const { sheet, pad } = this;
    if (!sheet) return this.form();
    if (!pad) return loading();
    const { table, seat, asked } = pad;
    const names = namesIn(sheet.names, sheet.names.length);
    const game = art[sheet.game];
    const isJustOver = !pad.is_showing && table.history.length - (table.last_round?.moves ?? -2) <= 1;
    const play = (/** @type {string} */ move) => this.enter({ ...sheet, entries: [...sheet.entries, move] });
    const undo = () => this.enter({ ...sheet, entries: sheet.entries.slice(0, -1) });
    const discard = () => {
      this.sheet = null;
      remember("pad", null);
      closeSheet();
    };
    const restart = () =>
      openSheet("pad.new", () => [
        h("p", t("pad.discard")),
        recordLink(pad.record, sheet.game),
        h("button", { onclick: discard }, t("pad.new")),
      ]);
    const review = (/** @type {string} */ tag) =>
      h(tag, { onclick: () => openRecord(pad.record, "review") }, t("review.open"));
    const question =
      seat === null
        ? verdict(table, names)
        : t(seat < 0 ? "pad.roll" : pad.is_showing ? "pad.card" : `${sheet.game}.pad.${asked.phase}`, { seat }, names);
    const controls =
      seat === null
        ? review("button.primary")
        : seat < 0
          ? game.chanceControls?.(asked, play)
          : game.controls(asked, play);
    return h(
      "div.room",
      h(
        "div.play",
        board({ view: { ...table, to_move: seat === null ? [] : [seat] }, names }, 0),
        h(
          "section.dock",
          { tabindex: -1, "data-focus": true },
          h(
            "div.stack",
            isJustOver &&
              h(
                "p.small",
                table.last_round?.story.map((line) => `${tell(line, names)} `),
              ),
            h("h2.prompt", { role: "status" }, question),
            h(
              "fieldset.controls",
              { key: sheet.entries.length, disabled: this.isBusy, "aria-label": question },
              controls,
            ),
          ),
          h(
            "div.row",
            h("button.link", { disabled: !sheet.entries.length || this.isBusy, onclick: undo }, t("pad.undo")),
            h("button.link", { onclick: restart }, t("pad.new")),
          ),
        ),
      ),
      h(
        "aside.panel",
        h("h1", this.title()),

        seat !== null && review("button"),
        recordLink(pad.record, sheet.game),
      ),
    );
  }

  form() {
    const { setup } = this;
    const { players, presets } = entryFor(setup.game);
    const count = Math.max(players[0], setup.players);
    const box = recall(`box.${setup.game}`);
    /** @type {Record<string, Params>} */
    const sets = { "rules.standard": {}, ...(box && { "rules.my-box": box }) };
    for (const [key, rules] of Object.entries(presets)) sets[`${setup.game}.preset.${key}`] = rules;
    const preset = setup.preset in sets ? setup.preset : "rules.standard";
    const set = (/** @type {string} */ key) => (/** @type {Json} */ value) => Object.assign(setup, { [key]: value });
    const seats = range(0, count - 1);
    const name = (/** @type {number} */ seat) => {
      const oninput = (/** @type {Event} */ event) =>
        Object.assign(setup.names, { [seat]: inputOf(event).value.trim() });
      return h(
        "label.field",
        h("span", t("seat", { number: seat + 1 })),
        h("input", { type: "text", maxlength: 40, oninput }),
      );
    };
    const names = () => seats.map((seat) => setup.names[seat] || t("seat", { number: seat + 1 }));
    return passage(
      this.title(),
      h("p", t("pad.about")),
      select(
        t("lobby.game"),
        setup.game,
        menu.games.map((game) => [game.name, t(`${game.name}.name`)]),
        set("game"),
      ),
      select(
        t("rules.house"),
        preset,
        Object.keys(sets).map((key) => [key, t(key)]),
        set("preset"),
      ),
      select(
        t("home.players"),
        count,
        players.map((n) => [n, String(n)]),
        set("players"),
      ),
      h("div.stack.names", seats.map(name)),
      h(
        "button.primary",
        { onclick: () => this.enter({ game: setup.game, rules: sets[preset], names: names(), entries: [] }) },
        t("pad.begin"),
      ),
    );
  }
}
