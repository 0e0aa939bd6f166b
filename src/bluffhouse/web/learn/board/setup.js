// Setting up a position. The fields and the line of text say the same, and either can be edited.

import { RulesDraft } from "../../play/house-rules.js";
import { boxInUse } from "../../play/new-table.js";
import { api } from "../../ui/api.js";
import { h, redraw } from "../../ui/dom.js";
import { inputOf, select } from "../../ui/fields.js";
import { entryFor, menu } from "../../ui/games.js";
import { refusalText } from "../../ui/notices.js";
import { range } from "../../ui/numbers.js";
import { narrowPanel } from "../../ui/panels.js";
import { t } from "../../ui/text.js";
import { boardAddress } from "./address.js";

/** The words of a typed or pasted position, for the form's fields: without invisible marks, and without whatever a chat
 * or a sentence puts around it. The server reads the text itself. @param {string} text @param {string[]} games */
function wordsOfPosition(text, games) {
  const visible = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  const plain = visible
    .replace(/[‐-―−ー]/g, "-")
    .replaceAll("★", "*")
    .replaceAll("、", ",");
  const start = Math.max(0, plain.search(games.join("|")));
  const isInAsterisks = plain.slice(0, start).includes("*");
  return plain
    .slice(start)
    .replace(isInAsterisks ? /[^a-z0-9]+$/ : /[^a-z0-9*]+$/, "")
    .replace(/[.,;](?=\s*[a-z]|\s*\d+\s*:)/g, " ")
    .replace(/\s*([:,])\s*/g, "$1")
    .replace(/\b(r|p|pot)\s+(?=\d)/g, "$1")
    .split(/\s+/);
}

/** The form that sets up a position on the analysis board. */
export class PositionForm {
  games = menu.games.filter(({ drills }) => drills.length).map(({ name }) => name);
  drafts = Object.fromEntries(this.games.map((name) => [name, new RulesDraft(name, () => boxInUse(name))]));
  game = this.games[0];
  players = 3;
  text = "";
  fault = "";

  constructor() {
    this.chooseGame(this.game, this.players);
  }

  /** Switch the form to a game and a number of players, with an example position.
   * @param {string} game @param {number} wanted */
  chooseGame(game, wanted) {
    const players = Math.max(entryFor(game).players[0], wanted);
    Object.assign(this, { game, players, text: entryFor(game).positions[players], fault: "" });
  }

  /** Fill the form with the position and rules of the board that was last open. @param {Partial<BoardSetup>} setup */
  resume({ game = "", rules = {}, position }) {
    if (!this.games.includes(game) || !position) return;
    this.drafts[game] = new RulesDraft(game, () => rules);
    Object.assign(this, { game, fault: "" }).setText(position);
  }

  /** Take a typed or pasted position, and let the game and the number of players follow it. @param {string} text */
  setText(text) {
    const [name, ...words] = wordsOfPosition(text, this.games);
    if (this.games.includes(name)) this.game = name;
    const seats = words.filter((word) => /^[\d:]/.test(word)).length;
    if (entryFor(this.game).players.includes(seats)) this.players = seats;
    this.text = text;
  }

  /** Have the server check the position, and go to its board or show why it is refused. */
  async openBoard() {
    const { game, players, text: position } = this;
    const setup = { game, players, rules: this.drafts[game].rules, position, moves: [], at: 0 };
    try {
      const { origin, view } = await api("POST", "lines", { body: setup });
      this.fault = "";
      location.hash = boardAddress({ ...setup, position: origin, game: view.game.name, players: view.game.players });
    } catch (error) {
      this.fault = refusalText(error);
      redraw();
    }
  }

  /** Draw a field that edits one part of one word of the position. `form` splits it as before, value, after.
   * @param {string} label @param {number} index @param {RegExp} form */
  wordField(label, index, form, isList = false) {
    const words = wordsOfPosition(this.text, this.games);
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

  /** Draw the fields for the position's round, leader and pot, and for each seat's points and pieces. */
  positionFields() {
    const { game } = this;
    const words = wordsOfPosition(this.text, this.games);
    const at = (/** @type {RegExp} */ start) => words.findIndex((word) => start.test(word));
    const seats = range(0, this.players - 1).map((seat) => {
      const index = words.length - this.players + seat;
      return h(
        "fieldset.holding",
        h("legend", t("seat", { number: seat + 1 })),
        this.wordField(t(`${game}.unit`), index, /^()(\d[^:]*)(.*)/),
        this.wordField(t(`${game}.board.pieces`), index, /^(\d[^:]*:?)(.*)()/, true),
      );
    });
    return [
      h(
        "div.holding",
        this.wordField(t("board.round"), at(/^r\d/), /^(r)(.*)()/),
        this.wordField(t("board.leader"), at(/^p\d/), /^(p)(.*)()/),
        this.wordField(t(`${game}.board.pot`), at(/^pot/), /^(pot)(.*)()/),
      ),
      seats,
    ];
  }

  view() {
    const { game, players } = this;
    const oninput = (/** @type {Event} */ event) => this.setText(inputOf(event).value);
    const input = { type: "text", autocapitalize: "off", spellcheck: "false", value: this.text, oninput };
    return narrowPanel(
      t("board.title"),
      h("p", t("board.about")),
      select(
        t("lobby.game"),
        game,
        this.games.map((name) => [name, t(`${name}.name`)]),
        (name) => this.chooseGame(name, players),
      ),
      select(
        t("home.players"),
        players,
        entryFor(game).players.map((n) => [n, String(n)]),
        (n) => this.chooseGame(game, n),
      ),
      h(
        "form.stack",
        { onsubmit: () => this.drafts[game].edits.addUnlessFailed(() => this.openBoard()) },
        this.positionFields(),
        h("label.stack", h("span", t("board.position")), h("input", input)),
        this.fault && h("p.fault", { role: "alert" }, this.fault),
        h("button.primary", t("board.begin")),
      ),
      h("details", h("summary", t("rules.house")), this.drafts[game].form(players)),
    );
  }
}
