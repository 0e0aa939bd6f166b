// Setting up a position. The fields and the line of text say the same, and either can be edited.

import { RulesDraft } from "../../play/house-rules.js";
import { api } from "../../ui/api.js";
import { h, redraw } from "../../ui/dom.js";
import { inputOf, select } from "../../ui/fields.js";
import { entryFor, menu, myBox, tableChoice } from "../../ui/games.js";
import { range } from "../../ui/numbers.js";
import { refusalText } from "../../ui/overlays.js";
import { narrowPanel } from "../../ui/panels.js";
import { t } from "../../ui/text.js";
import { addressOf } from "./address.js";

/** @import { Setup } from "./address.js" */

export class BoardSetup {
  games = menu.games.filter(({ drills }) => drills.length).map(({ name }) => name);
  drafts = Object.fromEntries(
    this.games.map((name) => [name, new RulesDraft(name, (tableChoice(name).box && myBox(name)) || {})]),
  );
  game = this.games[0];
  players = 3;
  text = "";
  fault = "";

  constructor() {
    this.choose(this.game, this.players);
  }

  /** @param {string} game @param {number} wished */
  choose(game, wished) {
    const players = Math.max(entryFor(game).players[0], wished);
    Object.assign(this, { game, players, text: entryFor(game).positions[players], fault: "" });
  }

  /** @param {Partial<Setup>} setup */
  resume({ game = "", rules = {}, position }) {
    if (!this.games.includes(game) || !position) return;
    this.drafts[game] = new RulesDraft(game, rules);
    Object.assign(this, { game, fault: "" }).type(position);
  }

  /** @param {string} text */
  type(text) {
    const [name, ...words] = text.trim().split(/\s+/);
    if (this.games.includes(name)) this.game = name;
    const seats = words.filter((word) => /^[\d:]/.test(word)).length;
    if (entryFor(this.game).players.includes(seats)) this.players = seats;
    this.text = text;
  }

  async open() {
    const { game, players, text: position } = this;
    const setup = { game, players, rules: this.drafts[game].rules, position, moves: [], at: 0 };
    try {
      const { origin, view } = await api("POST", "lines", { body: setup });
      this.fault = "";
      location.hash = addressOf({ ...setup, position: origin, game: view.game.name, players: view.game.players });
    } catch (error) {
      this.fault = refusalText(error);
      redraw();
    }
  }

  /** A field for one part of one word. @param {string} label @param {number} index @param {RegExp} form */
  field(label, index, form, isList = false) {
    const words = this.text.trim().split(/ +/);
    const [, before, value, after] = form.exec(words[index] ?? "") ?? [];
    const onchange = (/** @type {Event} */ event) => {
      const typed = inputOf(event)
        .value.trim()
        .replace(/[\s,、，]+/g, ",");
      words[index] = `${before.replace(/:$/, "")}${isList && typed ? ":" : ""}${typed || (isList ? "" : 0)}${after}`;
      this.text = words.join(" ");
    };
    const props = { type: "text", inputmode: isList ? null : "numeric", value, onchange };
    return value !== undefined && h("label.field", h("span", label), h("input", props));
  }

  fields() {
    const { game } = this;
    const words = this.text.trim().split(/ +/);
    const at = (/** @type {RegExp} */ start) => words.findIndex((word) => start.test(word));
    const seats = range(0, this.players - 1).map((seat) => {
      const index = words.length - this.players + seat;
      return h(
        "fieldset.holding",
        h("legend", t("seat", { number: seat + 1 })),
        this.field(t(`${game}.unit`), index, /^()(\d[^:]*)(.*)/),
        this.field(t(`${game}.board.pieces`), index, /^(\d[^:]*:?)(.*)()/, true),
      );
    });
    return [
      h(
        "div.holding",
        this.field(t("board.round"), at(/^r\d/), /^(r)(.*)()/),
        this.field(t("board.leader"), at(/^p\d/), /^(p)(.*)()/),
        this.field(t(`${game}.board.pot`), at(/^pot/), /^(pot)(.*)()/),
      ),
      seats,
    ];
  }

  view() {
    const { game, players } = this;
    const oninput = (/** @type {Event} */ event) => this.type(inputOf(event).value);
    const input = { type: "text", autocapitalize: "off", spellcheck: "false", value: this.text, oninput };
    return narrowPanel(
      t("board.title"),
      h("p", t("board.about")),
      select(
        t("lobby.game"),
        game,
        this.games.map((name) => [name, t(`${name}.name`)]),
        (name) => this.choose(name, players),
      ),
      select(
        t("home.players"),
        players,
        entryFor(game).players.map((n) => [n, String(n)]),
        (n) => this.choose(game, n),
      ),
      h(
        "form.stack",
        { onsubmit: () => this.drafts[game].edits.conclude(() => this.open()) },
        this.fields(),
        h("label.stack", h("span", t("board.position")), h("input", input)),
        this.fault && h("p.fault", { role: "alert" }, this.fault),
        h("button.primary", t("board.begin")),
      ),
      h("details", h("summary", t("rules.house")), this.drafts[game].form(players)),
    );
  }
}
