// My chance to win, and a hint on request, for a seat that has them.

import { explanation } from "../learn/judgement.js";
import { Resource } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { namesAt, playerOf } from "../ui/names.js";
import { percent } from "../ui/numbers.js";
import { closeSheet, openSheet } from "../ui/overlays.js";
import { loadFailure } from "../ui/panels.js";
import { t } from "../ui/text.js";

/** The bar with my chance to win, and the button for the coach's move. */
export class Hints {
  /** The request for the present moment. @type {Resource<Hint> | undefined} */
  #hint;
  /** The player, game and moment that it is for. @type {{ me: number | null, game: number, round?: number, turn?: number } | undefined} */
  #askedFor;
  /** My last known chance to win, which the bar keeps until the next has come. @type {number | undefined} */
  #chance;

  /** @param {Room} room */
  constructor(room) {
    this.room = room;
  }

  /** The frame of whoever holds the device, if they are playing with hints. */
  get #table() {
    const table = this.room.seats.holder?.table;
    const hasHints = table?.status === "playing" && table.seat !== null && playerOf(table, table.me)?.hints;
    return hasHints ? table : undefined;
  }

  /** Ask for a hint at each of my turns and after each round, and drop one whose turn is over. */
  follow() {
    const table = this.#table;
    if (!table || table.me !== this.#askedFor?.me) this.#forget();
    if (!table) return;
    const turn = table.legal_moves.length ? table.turn : undefined;
    const round = table.view.last_round?.round;
    const asked = this.#askedFor;
    if (asked?.turn !== undefined && asked.turn !== turn) this.#dropRequest();
    const isNewTurn = turn !== undefined && turn !== asked?.turn;
    const isNewRound = !asked || asked.game !== table.games || asked.round !== round;
    const isInSight = this.room.playback.isCurrent || this.room.turn.isMine;
    const isBarEmpty = this.#chance === undefined && !this.#hint;
    if (!isInSight || !(isNewTurn || isNewRound || isBarEmpty)) return;
    this.#dropRequest();
    this.#askedFor = { me: table.me, game: table.games, round, turn };
    const token = this.room.seats.holder?.token;
    const onload = (/** @type {Hint} */ { win }) => {
      this.#chance = win;
    };
    this.#hint = new Resource("hint", (request) => request("GET", `tables/${this.room.id}/hint`, { token }), {
      onload,
    });
  }

  /** Abort the request for a hint, and forget its advice. */
  #dropRequest() {
    this.#hint?.cancel();
    this.#hint = undefined;
  }

  /** Forget all that is known, since the device has changed hands or the hints are off. */
  #forget() {
    this.#dropRequest();
    this.#askedFor = undefined;
    this.#chance = undefined;
  }

  /** Open the sheet with the coach's move and its reasons. @param {Judgement} advice @param {Table} table */
  #showAdvice(advice, table) {
    const { seats, turn } = this.room;
    const follow = () => {
      closeSheet();
      return turn.play(advice.best.move);
    };
    turn.hinted = table.turn;
    openSheet("hint.ask", () => [
      h("p", h("strong", t("hint.suggestion", { move: advice.best.label }))),
      explanation(advice, namesAt(table)),
      seats.holder?.table?.turn === table.turn && h("button.primary", { onclick: follow }, t("hint.follow")),
    ]);
  }

  /** Draw the bar and the button, or why the hint failed. */
  view() {
    const table = this.#table;
    if (!table) return null;
    if (this.#hint?.error) return h("div.hints", loadFailure(this.#hint));
    const chance = this.#chance;
    const advice = this.#hint?.value?.advice;
    const label = chance === undefined ? t("connection.loading") : t("hint.chance", { n: percent(chance) });
    return h(
      "div.hints",
      h("label", label, h("progress", { value: chance ?? 0 })),
      h("button", { disabled: !advice, onclick: () => advice && this.#showAdvice(advice, table) }, t("hint.ask")),
    );
  }
}
