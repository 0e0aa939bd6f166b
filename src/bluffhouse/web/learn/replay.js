// A game, step by step, with every card open.

import { board } from "../table/board.js";
import { tableLayout } from "../table/layout.js";
import { gameLog, moveLine, resultsOf, verdict } from "../table/log.js";
import { showRules } from "../table/rulebook.js";
import { pointsChart } from "../ui/chart.js";
import { h, redraw } from "../ui/dom.js";
import { inputOf } from "../ui/fields.js";
import { entryFor, momentOf, revealed } from "../ui/games.js";
import { iconButton } from "../ui/icons.js";
import { shareLink } from "../ui/links.js";
import { namesIn } from "../ui/names.js";
import { openSheet, refusalText } from "../ui/overlays.js";
import { Lost, loading } from "../ui/panels.js";
import { messageText, t } from "../ui/text.js";
import { boardButton } from "./board/address.js";
import { loadReplay, recordLink } from "./records.js";

export class ReplayScreen {
  step = 0;
  /** @type {Replay | undefined} */
  replay;
  /** @type {Lost | undefined} */
  lost;

  /** @param {string} id @param {number} number */
  constructor(id, number) {
    this.game = `${id}/${number}`;
    loadReplay(id, number)
      .then((replay) => Object.assign(this, { replay }))
      .catch((error) => Object.assign(this, { lost: new Lost(refusalText(error)) }))
      .then(redraw);
  }

  go(step = "") {
    this.step = Number.parseInt(step, 10) || 0;
  }

  colours() {
    return this.replay?.colours;
  }

  title() {
    return t("replay.title");
  }

  tools() {
    const game = this.replay?.steps[0].game;
    return game && iconButton("book", t("rules.title"), () => showRules(game.name, game.rules));
  }

  view() {
    if (!this.replay) return this.lost?.view() ?? loading();
    const { steps, history, events } = this.replay;
    const results = resultsOf(this.replay);
    this.step = Math.max(0, Math.min(history.length, this.step));
    const view = { ...steps[this.step], history: history.slice(0, this.step) };
    const game = view.game.name;
    const names = namesIn(this.replay);
    const reveal = results.find((result) => result.moves === this.step);
    const moment = momentOf(game, events[this.step]);
    /** @type {Scene} */
    const scene = reveal
      ? { view: revealed(steps[this.step - 1], view, true), names, moment, reveal, paid: true }
      : { view, names, moment, peek: /** @type {Params} */ (results.find(({ round }) => round === view.round))?.cards };
    const lines = [
      this.step ? moveLine(game, history[this.step - 1], names) : t("replay.start"),
      ...(reveal?.story.map((line) => messageText(line, names)) ?? []),
      ...(view.is_over ? [verdict(view, names)] : []),
    ];
    const link = !this.game.startsWith("file/") && `#/replay/${this.game}/${this.step}`;
    const share = () => openSheet("replay.share", () => shareLink(String(link), t("replay.share")));
    return [
      h("h1.unseen", t("replay.title")),
      tableLayout({
        game,
        felt: board({ ...scene, faces: this.replay.players }, 0),
        actions: [
          this.controls(steps.length - 1),
          h(
            "div.story.steady",
            { role: "status" },
            lines.map((line) => h("p", line)),
          ),
        ],
        aside: [
          pointsChart(game, results, names),
          h("a.button.primary", { href: `#/review/${this.game}` }, t("review.open")),
          entryFor(game).drills.length > 0 && boardButton(this.replay.record, this.step),
          link && h("button", { onclick: share }, t("replay.share")),
          recordLink(this.replay.download),
          gameLog(view, names, results),
        ],
      }),
    ];
  }

  /** @param {number} last */
  controls(last) {
    const go = (/** @type {number} */ step) => {
      this.step = Math.max(0, Math.min(last, step));
      location.replace(`#/replay/${this.game}/${this.step}`);
    };
    // Browsers limit how often an address may change, so a drag sets it only at its end.
    const oninput = (/** @type {Event} */ event) => this.go(inputOf(event).value);
    const onchange = () => go(this.step);
    const repeats = { "data-repeats": true };
    return h(
      "div.line",
      iconButton("first", t("replay.first"), () => go(0)),
      iconButton("back", t("replay.back"), () => go(this.step - 1), repeats),
      h("input", {
        type: "range",
        max: last,
        value: String(this.step),
        "aria-label": t("replay.step"),
        oninput,
        onchange,
      }),
      iconButton("next", t("replay.next"), () => go(this.step + 1), repeats),
      iconButton("last", t("replay.last"), () => go(last)),
    );
  }
}
