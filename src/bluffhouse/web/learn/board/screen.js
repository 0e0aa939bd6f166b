// The analysis board: play for every seat, go back, and see what the solver makes of it.

import { board } from "../../table/board.js";
import { controlGroup, tableLayout } from "../../table/layout.js";
import { moveLine, recap, verdict } from "../../table/log.js";
import { api } from "../../ui/api.js";
import { h, redraw } from "../../ui/dom.js";
import { art, revealed } from "../../ui/games.js";
import { iconButton } from "../../ui/icons.js";
import { shareLink } from "../../ui/links.js";
import { openSheet, refusalText } from "../../ui/overlays.js";
import { Lost, loading } from "../../ui/panels.js";
import { t } from "../../ui/text.js";
import { addressOf, setupIn } from "./address.js";
import { BoardSetup } from "./setup.js";
import { strategyView } from "./strategy.js";
import { whatIf } from "./what-if.js";

/** @import { Setup } from "./address.js" */

export class BoardScreen {
  form = new BoardSetup();
  packed = "";
  setup = /** @type {Setup} */ ({});
  /** @type {import("shapes").Line | undefined} */
  line;
  /** @type {import("shapes").Strategies | undefined} */
  strategies;
  /** What a seat can be supposed to be. @type {string[]} */
  rivals = [];
  /** The dice of a roll that is not complete yet. @type {number[]} */
  faces = [];
  isBusy = false;
  isSolving = false;
  trouble = "";

  async go(packed = "") {
    Object.assign(this, { packed, trouble: "", faces: [], isBusy: true }, !packed && { line: undefined });
    if (!packed) return this.form.resume(this.setup);
    try {
      const setup = setupIn(packed);
      const line = await api("POST", "lines", { body: setup });
      if (packed !== this.packed) return;
      Object.assign(this, {
        setup: { ...setup, game: line.view.game.name },
        line,
        strategies: undefined,
        isBusy: false,
      });
      this.solve();
    } catch (error) {
      if (packed === this.packed) Object.assign(this, { trouble: refusalText(error), line: undefined });
    }
    redraw();
  }

  /** One question at a time, so that stepping quickly through a line queues no work that nobody waits for. */
  async solve() {
    if (this.isSolving) return;
    const { setup } = this;
    this.isSolving = true;
    try {
      const { rivals, ...strategies } = await api("POST", "strategies", { body: setup });
      if (setup === this.setup) Object.assign(this, { strategies, rivals });
    } catch (error) {
      if (setup === this.setup) this.trouble = refusalText(error);
    } finally {
      this.isSolving = false;
    }
    if (setup !== this.setup) this.solve();
    redraw();
  }

  /** Another line is a step in the browser's history, so that Back returns to the one before.
   * @param {Partial<Setup>} changes */
  change(changes) {
    const address = addressOf({ ...this.setup, ...changes });
    const isBranch = changes.moves && this.setup.moves.some((move, at) => changes.moves?.[at] !== move);
    if (isBranch) location.hash = address;
    else location.replace(address);
  }

  /** @param {string} move */
  play(move) {
    const { moves, at } = this.setup;
    this.change({ moves: moves[at] === move ? moves : [...moves.slice(0, at), move], at: at + 1 });
  }

  title() {
    return t("board.title");
  }

  view() {
    if (!this.packed) return this.form.view();
    if (!this.line) return this.trouble ? new Lost(this.trouble).view() : loading();
    const { view, before, cards, position } = this.line;
    const names = view.points.map((_, seat) => t("seat", { number: seat + 1 }));
    const last = view.last_round;
    const isJustShown = last?.moves === view.history.length;
    const scene =
      last && isJustShown && view.seat === null
        ? { view: revealed(before, view, true), names, reveal: last, paid: true }
        : { view, names, peek: names.map((_, seat) => cards[seat] ?? null) };
    const share = () => openSheet("board.share", () => shareLink(addressOf(this.setup), t("board.share")));
    return tableLayout({
      game: view.game.name,
      felt: board(scene, 0),
      actions: [h("div.stack", isJustShown && recap(view, names), this.question(this.line, names)), this.steps()],
      aside: [
        h("h1", this.title()),
        this.trouble && h("p.note", { role: "alert" }, this.trouble),
        this.strategies
          ? strategyView(this.strategies, view, names, (move) => this.play(move))
          : h("div.strategy", !this.trouble && loading()),
        h(
          "div.sides",
          h("div.stack", whatIf(this, names)),
          h("div", h("h2", t("board.line")), this.moves(this.line, names)),
        ),
        position && h("p.small", h("code", position)),
        h("button", { onclick: share }, t("board.share")),
        h("a.link", { href: "#/board" }, t("board.edit")),
      ],
    });
  }

  /** @param {import("shapes").Line} line @param {string[]} names */
  question({ view, outcomes }, names) {
    if (view.is_over) return h("h2.prompt", { role: "status" }, verdict(view, names));
    const game = art[view.game.name];
    const play = (/** @type {string} */ move) => this.play(move);
    const roll = () => {
      let left = Math.random();
      for (const [move, chance] of Object.entries(outcomes)) {
        left -= chance;
        if (left < 1e-9) return play(move);
      }
    };
    const controls =
      view.seat === null
        ? [
            game.chanceControls?.(view, play, this.faces, (faces) => Object.assign(this, { faces })),
            h("button", { onclick: roll }, t("board.roll")),
          ]
        : game.controls(view, play);
    return [
      h(
        "h2.prompt",
        { role: "status" },
        view.seat === null ? t("pad.roll") : `${names[view.seat]}: ${game.prompt(view)}`,
      ),
      controlGroup(this.line, this.isBusy, controls),
    ];
  }

  steps() {
    const { moves, at } = this.setup;
    /** @param {"first" | "back" | "next" | "last"} sign @param {number} to */
    const step = (sign, to) =>
      iconButton(sign, t(`replay.${sign}`), () => this.change({ at: to }), {
        disabled: to === at || to < 0 || to > moves.length,
        "data-repeats": true,
      });
    return h("div.row", step("first", 0), step("back", at - 1), step("next", at + 1), step("last", moves.length));
  }

  /** @param {import("shapes").Line} line @param {string[]} names */
  moves({ view, history }, names) {
    return history.map((played, at) =>
      h(
        "button.decision",
        { "aria-current": at === this.setup.at, onclick: () => this.change({ at }) },
        h("span.small", at + 1),
        h("span", moveLine(view.game.name, played, names)),
      ),
    );
  }
}
