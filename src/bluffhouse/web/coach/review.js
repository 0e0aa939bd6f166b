// The review of a game, for every seat.

import { Lost, loading } from "../screens/passages.js";
import { lineChart } from "../shared/chart.js";
import { h, redraw } from "../shared/dom.js";
import { select } from "../shared/fields.js";
import { icon, iconButton } from "../shared/icons.js";
import { namesIn } from "../shared/names.js";
import { percent } from "../shared/numbers.js";
import { explain } from "../shared/overlays.js";
import { loadReplay } from "../shared/records.js";
import { t, tell } from "../shared/text.js";
import { headline } from "./judgement.js";
import { myGame, noteReview } from "./progress.js";
import { Puzzle } from "./puzzle.js";
import { standings } from "./standings.js";
import { streamReview } from "./stream.js";

/** @param {number} round */
const roundTitle = (round) => (round ? t("round.number", { round }) : t("review.opening"));

export class ReviewScreen {
  /** @type {Replay | undefined} */
  replay;
  /** The numbers of the rounds to come. @type {number[]} */
  planned = [];
  /** @type {RoundReview[]} */
  rounds = [];
  /** @type {Summary | undefined} */
  summary;
  /** The decision that is on the table. @type {{ decision: Judgement, puzzle: Puzzle } | undefined} */
  opened;
  /** Where the overview was left. */
  scroll = 0;
  trouble = "";
  isCompiling = false;
  leaving = new AbortController();

  /** @param {string} [id] @param {string} [number] */
  constructor(id, number = "1") {
    this.id = id;
    this.number = Number(number);
    this.mine = myGame(id, this.number);
    this.seat = this.mine?.seat ?? -1;
    this.load();
    // Opening a decision is a step in the browser's history, so that Back returns to the review.
    addEventListener("popstate", () => Object.assign(this, { opened: undefined }) && redraw(), this.leaving);
  }

  async load() {
    Object.assign(this, { rounds: [], trouble: "" });
    const onevent = (/** @type {Json} */ event) => {
      this.isCompiling = event.compiling;
      if (event.type === "start") this.planned = event.rounds;
      if (event.type === "round") this.rounds.push(event);
      if (event.type === "summary") this.summary = event;
      redraw();
    };
    try {
      this.replay = await loadReplay(this.id, this.number);
      redraw();
      await streamReview(this.replay.record, onevent, this.leaving.signal);
      if (this.mine) noteReview(this.mine, this.rounds);
    } catch (error) {
      this.trouble = explain(error);
      redraw();
    }
  }

  close() {
    this.leaving.abort();
  }

  title() {
    return t("review.title");
  }

  tools() {
    return this.opened && iconButton("close", t("review.back"), () => history.back());
  }

  /** Those of the chosen seat, or of all. */
  get decisions() {
    return this.rounds.flatMap((round) => round.decisions).filter(({ seat }) => this.seat < 0 || seat === this.seat);
  }

  /** @param {Judgement} decision */
  async open(decision) {
    const puzzle = await Puzzle.load({ record: String(this.replay?.record), ply: decision.ply, seat: decision.seat });
    if (this.leaving.signal.aborted) return;
    if (!this.opened) {
      this.scroll = scrollY;
      history.pushState(null, "");
    }
    puzzle.answer = { judgement: decision };
    this.opened = { decision, puzzle };
    scrollTo(0, 0);
  }

  view() {
    if (!this.replay) return this.trouble ? new Lost(this.trouble).view() : loading();
    const { name, players } = this.replay.steps[0].game;
    const names = namesIn(this.replay.names, players);
    const title = h("h1", { tabindex: -1, "data-focus": true }, t("review.of", { game: name }));
    if (this.opened) {
      const { decision, puzzle } = this.opened;
      const list = h(
        "div.decisions",
        { tabindex: 0, role: "group", "aria-label": t("review.all") },
        this.everyDecision(names),
      );
      return puzzle.view(names, [title, list], (again) => [
        this.stepper(
          "back",
          "review.previous",
          this.decisions.findLast(({ ply }) => ply < decision.ply),
        ),
        again,
        this.stepper(
          "next",
          "review.next",
          this.decisions.find(({ ply }) => ply > decision.ply),
        ),
      ]);
    }
    /** @type {[number, string][]} */
    const seats = [[-1, t("review.everyone")], ...names.entries()];
    return h(
      "div.review.columns",
      { key: "overview", created: () => scrollTo(0, this.scroll) },
      h("section.panel", title, this.overview(names)),
      h(
        "section.panel",
        select(t("review.whose"), this.seat, seats, (seat) => Object.assign(this, { seat })),
        h("div.stack", this.summary && this.highlights(this.summary, names)),
        h("h2", t("review.all")),
        this.everyDecision(names),
      ),
    );
  }

  /** @param {"back" | "next"} sign @param {string} label @param {Judgement | undefined} decision */
  stepper(sign, label, decision) {
    return iconButton(sign, t(label), () => decision && this.open(decision), { disabled: !decision });
  }

  /** @param {string[]} names */
  overview(names) {
    const { rounds, summary, planned } = this;
    const chances = [...rounds.slice(0, 1).map(({ before }) => before), ...rounds.map(({ after }) => after)];
    return [
      this.trouble
        ? [h("p.note", { role: "alert" }, this.trouble), h("button", { onclick: () => this.load() }, t("review.again"))]
        : !summary &&
          h("label.field", t("review.working"), h("progress", { max: planned.length || 1, value: rounds.length })),
      this.isCompiling && h("p.note", t("line.compiling")),
      lineChart(
        t("review.chart"),
        ["", ...planned.map((round) => round || "")],
        chances.map((each) => each.map(percent)),
        names,
        100,
      ),
      summary && standings(summary, names),
      h(
        "div.row",
        this.id && h("a.link", { href: `#/t/${this.id}` }, t("review.to-table")),
        h("a.link", { href: this.id ? `#/replay/${this.id}/${this.number}` : "#/replay" }, t("replay.title")),
        h("a.link", { href: "#/study" }, t("study.title")),
      ),
    ];
  }

  /** @param {Summary} summary @param {string[]} names */
  highlights(summary, names) {
    const all = this.rounds.flatMap((round) => round.decisions);
    /** @param {string} title @param {(number | null)[]} plies */
    const section = (title, plies) => {
      const found = plies.flatMap((ply) => all.filter((each) => each.ply === ply));
      return (
        found.length > 0 &&
        h(
          "div",
          h("h2", t(title)),
          found.map((each) => this.row(each, names, true)),
        )
      );
    };
    return [
      section("review.costliest", (summary.seats[this.seat] ?? summary).costliest),
      section("review.bluff", [summary.bluff]),
      summary.notes.map((note) => h("p.note", tell(note, names))),
    ];
  }

  /** @param {string[]} names */
  everyDecision(names) {
    return this.rounds.map(({ round }) => {
      const rows = this.decisions.filter((each) => each.round === round).map((each) => this.row(each, names));
      return rows.length > 0 && h("div", h("h3.small", roundTitle(round)), rows);
    });
  }

  /** @param {Judgement} decision @param {string[]} names */
  row(decision, names, withRound = false) {
    return h(
      "button.decision",
      { "aria-current": decision === this.opened?.decision, onclick: () => this.open(decision) },
      headline(decision, names),
      withRound && h("span.small", roundTitle(decision.round)),
      icon("next"),
    );
  }
}
