// My chance to win, and a hint on request, for a seat that has them.

import { explanation } from "../learn/judgement.js";
import { h, redraw } from "../ui/dom.js";
import { playerOf } from "../ui/names.js";
import { percent } from "../ui/numbers.js";
import { closeSheet, openSheet, refusalText } from "../ui/overlays.js";
import { t } from "../ui/text.js";

export class Hints {
  /** @type {Hint & { me: number | null, asked: string } | undefined} */
  known;
  asked = "";
  trouble = "";

  /** @param {import("./room.js").Room} room */
  constructor(room) {
    this.room = room;
  }

  view() {
    const { room } = this;
    const table = room.holder?.table;
    if (table?.status !== "playing" || table.seat === null || !playerOf(table, table.me)?.hints) return null;
    // Between my turns the bar stands still, until the round ends.
    const moment = `${table.games} ${table.me} ${table.legal_moves.length ? `turn ${table.turn}` : table.view.last_round?.round}`;
    const isNews = table.legal_moves.length > 0 || this.round !== table.view.last_round?.round || !this.asked;
    if ((room.stage.isCurrent || room.isMyTurn) && isNews && this.asked !== moment) this.ask(table, moment);
    const known = this.known?.me === table.me ? this.known : undefined;
    const advice = known?.asked === moment && known.advice;
    const follow = (/** @type {string} */ move) => {
      closeSheet();
      return room.play(move);
    };
    const onclick = () => {
      if (!advice) return;
      room.hintedTurn = table.turn;
      openSheet("hint.ask", () => [
        h("p", h("strong", t("hint.suggestion", { move: advice.best.label }))),
        explanation(advice, room.scene.names),
        room.holder?.table?.turn === table.turn &&
          h("button.primary", { onclick: () => follow(advice.best.move) }, t("hint.follow")),
      ]);
    };
    if (this.trouble) {
      return h(
        "div.hints",
        h("p", { role: "alert" }, this.trouble),
        h("button", { onclick: () => this.ask(table, moment) }, t("review.again")),
      );
    }
    return h(
      "div.hints",
      h(
        "label",
        known ? t("hint.chance", { n: percent(known.win) }) : t("line.loading"),
        h("progress", { value: known?.win ?? 0 }),
      ),
      h("button", { disabled: !advice, onclick }, t("hint.ask")),
    );
  }

  /** @param {Table} table @param {string} asked */
  async ask(table, asked) {
    this.asked = asked;
    this.round = table.view.last_round?.round;
    this.trouble = "";
    try {
      const answer = await this.room.send("GET", "/hint");
      if (this.asked === asked) this.known = { ...answer, me: table.me, asked };
    } catch (error) {
      if (this.asked === asked) this.trouble = refusalText(error);
    }
    redraw();
  }
}
