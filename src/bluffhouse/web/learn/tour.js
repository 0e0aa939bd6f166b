// Each rule of a game, shown as it happens in a recorded one, before a guided first game.

import { board } from "../table/board.js";
import { tableLayout } from "../table/layout.js";
import { resultsOf } from "../table/log.js";
import { Playback, tableAt } from "../table/playback.js";
import { api } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { againstBots, art, openTable } from "../ui/games.js";
import { loading } from "../ui/panels.js";
import { t } from "../ui/text.js";

const LEAD_UP = 6; // The most moves that are played before a stop. Earlier ones are skipped.

export class Tour {
  stage = new Playback(true);
  stop = -1;
  /** @type {Replay | undefined} */
  replay;
  /** @type {Result[]} */
  results = [];

  /** @param {string} game */
  constructor(game) {
    this.game = game;
    this.guide = /** @type {NonNullable<GameArt["guide"]>} */ (art[game].guide);
    api("POST", "replays", { body: new Blob([this.guide.record]) }).then((replay) => {
      this.replay = replay;
      this.results = resultsOf(replay);
      this.next();
    });
  }

  close() {
    this.stage.close();
  }

  next() {
    const replay = /** @type {Replay} */ (this.replay);
    const [from = -1, to] = [this.guide.stops[this.stop], this.guide.stops[++this.stop]];
    const steps = [...replay.events.keys()].slice(Math.max(from + 1, to - LEAD_UP), to + 1);
    // A reveal on the way would wait for a tap.
    const first = steps.findLastIndex((step) => step < to && this.results.some(({ moves }) => moves === step));
    if (from === to) return this.stage.proceed();
    this.stage.catchUp();
    for (const step of steps.slice(first + 1)) this.stage.push(tableAt(replay, step));
  }

  view() {
    const { game, guide } = this;
    const { scene } = this.stage;
    if (!scene) return loading();
    const isLast = this.stop === guide.stops.length - 1;
    const start = () =>
      openTable(game, againstBots({ players: guide.players, bot: "casual" }), { rules: guide.rules, guided: true });
    const peek = /** @type {Params} */ (this.results[scene.view.round - 1])?.cards;
    const { names } = scene;
    const caption = t(`${game}.guide`, Object.fromEntries(names.map((name, seat) => [`p${seat + 1}`, name]))).split(
      "\n",
    )[this.stop];
    return [
      h("h1.unseen", t(`${game}.name`)),
      tableLayout({
        game,
        felt: board({ ...scene, peek: scene.reveal ? undefined : peek }, 0),
        actions: [
          h("p.small", `${this.stop + 1} / ${guide.stops.length}`),
          h("p.caption", { role: "status" }, caption),
          h(
            "div.pair.tour",
            h("button", { class: { primary: isLast }, onclick: start }, t("guide.start")),
            !isLast && h("button.primary", { onclick: () => this.next() }, t("guide.on")),
          ),
        ],
      }),
    ];
  }
}
