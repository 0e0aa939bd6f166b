// One decision to make, graded at once: a drill's, or one from a review.

import { loading } from "../screens/passages.js";
import { api } from "../shared/api.js";
import { h, redraw } from "../shared/dom.js";
import { art, openTable } from "../shared/games.js";
import { explain, notify } from "../shared/overlays.js";
import { t } from "../shared/text.js";
import { board } from "../table/board.js";
import { moveLine } from "../table/log.js";
import { explanation, headline } from "./judgement.js";

const RECENT_MOVES = 4;

export class Puzzle {
  /** @type {View | undefined} */
  seen;
  /** @type {{ judgement: Judgement, record: string | null } | undefined} */
  answer;
  isBusy = false;

  /** @param {Position} position @param {(players: number) => string[]} names @param {(judgement: Judgement) => void} [onanswer] */
  constructor(position, names, onanswer) {
    this.position = position;
    this.names = names;
    this.onanswer = onanswer;
    api("POST", "judgements", { body: position, retries: 2 })
      .then(({ view }) => Object.assign(this, { seen: view }))
      .catch((error) => notify(explain(error)))
      .then(redraw);
  }

  /** @param {string} move */
  async play(move) {
    this.isBusy = true;
    try {
      const answer = await api("POST", "judgements", { body: { ...this.position, move }, retries: 2 });
      this.answer = answer;
      this.onanswer?.(answer.judgement);
    } finally {
      this.isBusy = false;
    }
  }

  /** @param {Child} about @param {Child} way what leads on from here */
  view(about, way) {
    const { seen, answer } = this;
    if (!seen) return loading();
    const { name, players } = seen.game;
    const names = this.names(players);
    const seats = names.map((_, seat) => (seat === seen.seat ? "open" : "expert"));
    const record = answer?.record;
    const recent = seen.history.slice(seen.last_round?.moves).slice(-RECENT_MOVES);
    const show = (/** @type {HTMLElement} */ element) => element.scrollIntoView({ block: "nearest" });
    const dock = answer
      ? h(
          "div.stack",
          { key: "answer", created: show },
          h("h2", { role: "status" }, headline(answer.judgement, names)),
          explanation(answer.judgement, names),
          h(
            "div.presets",
            way,
            h("button", { onclick: () => Object.assign(this, { answer: undefined }) }, t("review.other-move")),
            record && h("button", { onclick: () => openTable(name, seats, { record }) }, t("review.play-on")),
          ),
        )
      : h(
          "div.stack",
          h(
            "p.small",
            recent.map((played) => `${moveLine(name, played, names)} `),
          ),
          h("h2.prompt", art[name].prompt(seen)),
          h(
            "fieldset.controls",
            { disabled: this.isBusy, "aria-label": t("table.your-turn") },
            art[name].controls(seen, (move) => this.play(move)),
          ),
        );
    return h(
      "div.room",
      h(
        "div.play",
        board({ view: seen, names }, this.position.seat),
        h("section.dock", { class: { over: answer }, tabindex: -1, "data-focus": true }, dock),
      ),
      h("aside.panel", about),
    );
  }
}
