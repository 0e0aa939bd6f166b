// One decision on the table, graded at once: a drill's, or one from a review.

import { me } from "../me/profile.js";
import { openTable } from "../play/new-table.js";
import { board } from "../table/board.js";
import { controlGroup, tableLayout } from "../table/layout.js";
import { gameLog, moveText } from "../table/log.js";
import { api, screenSignal } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { art } from "../ui/games.js";
import { t } from "../ui/text.js";
import { explanation, headline } from "./judgement.js";

const RECENT_MOVES = 4;
const RIVALS = ["Fox", "Owl", "Crow", "Otter"];

/** Ask for what a seat sees in a position, and make a puzzle of it. @param {Requester} request @param {Position} position */
export async function requestPuzzle(request, position) {
  return new Puzzle(position, (await request("POST", "judgements", { body: position })).view);
}

/** One decision to make on the felt, and the coach's grade for the move that is chosen. */
export class Puzzle {
  /** @type {Verdict | undefined} */
  answer;
  isBusy = false;
  /** @type {Partial<Face>[] | undefined} */
  faces;
  /** @type {(judgement: Judgement) => unknown} */
  onanswer = () => {};

  /** @param {Position} position @param {View} seen */
  constructor(position, seen) {
    this.position = position;
    this.seen = seen;
  }

  /** Have the coach grade a move, and show its answer. @param {string} move */
  async play(move) {
    this.isBusy = true;
    try {
      const answer = await api("POST", "judgements", { body: { ...this.position, move }, signal: screenSignal() });
      this.answer = answer;
      await this.onanswer(answer.judgement);
    } finally {
      this.isBusy = false;
    }
  }

  /** Draw the puzzle as a whole screen: the felt, and below it the question or the coach's answer.
   * @param {string[]} names @param {Child} aside
   * @param {(again: Child) => Child} buttons draws the buttons after an answer, around those to try again */
  view(names, aside, buttons) {
    const { seen, answer, position } = this;
    return tableLayout({
      key: "puzzle",
      game: seen.game.name,
      felt: board({ view: seen, names, faces: this.faces }, position.seat),
      actions: answer
        ? [
            h(
              "div.stack",
              h("h2.headline", { role: "status" }, headline(answer.judgement, names)),
              explanation(answer.judgement, names),
            ),
            h("div.ways", buttons(this.againButtons(names, answer.record))),
          ]
        : this.question(names),
      aside,
      isMyTurn: !answer,
      isLong: Boolean(answer),
    });
  }

  /** Draw a puzzle that is from no real game, with me at a table of expert bots.
   * @param {Child} aside @param {(again: Child) => Child} buttons */
  viewAmongExperts(aside, buttons) {
    const { seen } = this;
    const names = seen.points.map((_, seat) => t(seat === seen.seat ? "study.you" : `nickname.${RIVALS[seat]}`));
    this.faces = names.map((_, seat) => (seat === seen.seat ? me() : { name: RIVALS[seat], bot: "expert" }));
    return this.view(names, [aside, seen.history.length > 0 && gameLog({ view: seen, names })], buttons);
  }

  /** Draw the latest moves, the prompt, and the controls for the decision. @param {string[]} names */
  question(names) {
    const { seen } = this;
    const { name } = seen.game;
    const recent = seen.history.slice(seen.last_round?.moves).slice(-RECENT_MOVES);
    return h(
      "div.stack",
      h(
        "p.small",
        recent.map((played) => `${moveText(name, played, names)} `),
      ),
      h("h2.prompt", art[name].prompt(seen)),
      controlGroup(
        this,
        this.isBusy,
        art[name].controls(seen, (move) => this.play(move)),
      ),
    );
  }

  /** Draw the buttons to try another move, and to play on from this one against experts.
   * @param {string[]} names @param {string | null} record */
  againButtons(names, record) {
    const seats = names.map((_, seat) => (seat === this.position.seat ? "open" : "expert"));
    return [
      h("button", { onclick: () => Object.assign(this, { answer: undefined }) }, t("review.try")),
      record && h("button", { onclick: () => openTable(this.seen.game.name, seats, { record }) }, t("review.play-on")),
    ];
  }
}
