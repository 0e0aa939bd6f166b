// The review of a game, for every seat.

import { profile } from "../me/profile.js";
import { pathOf } from "../me/results.js";
import { api, requestOnce } from "../ui/api.js";
import { lineChart } from "../ui/chart.js";
import { h, redraw } from "../ui/dom.js";
import { select } from "../ui/fields.js";
import { icon, iconButton } from "../ui/icons.js";
import { namesIn } from "../ui/names.js";
import { percent } from "../ui/numbers.js";
import { refusalText } from "../ui/overlays.js";
import { Lost, loading } from "../ui/panels.js";
import { messageText, t } from "../ui/text.js";
import { boardButton } from "./board/address.js";
import { headline } from "./judgement.js";
import { Puzzle } from "./puzzle.js";
import { habits, Reads } from "./reads.js";
import { loadReplay } from "./records.js";
import { standings } from "./standings.js";
import { Training } from "./training.js";

/** @param {number} round */
const roundTitle = (round) => (round ? t("round.number", { round }) : t("review.opening"));

export class ReviewScreen {
  /** @type {Replay | undefined} */
  replay;
  /** The numbers of the rounds to come. @type {number[]} */
  planned = [];
  /** @type {RoundReview[]} */
  rounds = [];
  /** How many of those have been checked. The rest are at a first glance. */
  checked = 0;
  /** @type {Summary | undefined} */
  summary;
  /** The decision that is on the table. @type {{ decision: Judgement, puzzle: Puzzle } | undefined} */
  opened;
  /** Where the overview was left. */
  scroll = 0;
  trouble = "";
  isCompiling = false;
  /** The decision that the address names, or -1. */
  ply = -1;
  hasLeftOverview = false;
  /** @type {Training | undefined} */
  training;
  /** The seat that I had, if my profile knows. */
  mine = -1;
  /** A table's reads go by its earlier games too. @type {Reads | undefined} */
  reads;

  /** @param {string} id @param {number} number */
  constructor(id, number) {
    this.id = id;
    this.number = number;
    this.seat = -1;
    this.load();
  }

  /** @param {string} [whose] `all`, or a seat as in a record @param {string} [ply] */
  go(whose, ply = "-1") {
    this.seat = whose ? (Number.parseInt(whose.slice(1), 10) || 0) - 1 : this.mine;
    this.ply = Number.parseInt(ply, 10);
    if (!(this.ply >= 0)) this.opened = undefined;
    this.showDecision();
  }

  /** @param {number} seat @param {number} [ply] */
  address(seat, ply) {
    return `#/review/${this.id}/${this.number}/${seat < 0 ? "all" : `p${seat + 1}`}${ply === undefined ? "" : `/${ply}`}`;
  }

  colours() {
    return this.replay?.colours;
  }

  async findMySeat() {
    if (!profile || this.id === "file") return;
    const entry = await requestOnce("GET", pathOf({ table: this.id, number: this.number })).catch(() => undefined);
    this.mine = entry?.outcome.seat ?? -1;
    if (!/\/(all|p\d)(\/|$)/.test(location.hash)) this.seat = this.mine;
  }

  async load() {
    Object.assign(this, { trouble: "", summary: undefined });
    const onevent = (/** @type {Json} */ event) => {
      this.isCompiling = event.compiling;
      if (event.type === "start") Object.assign(this, { planned: event.rounds, rounds: [], checked: 0 });
      if (event.type === "glance") this.rounds.push(event);
      if (event.type === "round") this.rounds[this.checked++] = event;
      if (event.decisions?.some((/** @type {Judgement} */ { ply }) => ply === this.ply)) this.showDecision();
      if (event.type === "summary") this.summary = event;
      redraw();
    };
    try {
      [this.replay] = await Promise.all([loadReplay(this.id, this.number), this.findMySeat()]);
      this.training ??= new Training(this.replay.steps[0].game, () => this.summary && this.load());
      redraw();
      await api("POST", "reviews", { body: new Blob([this.replay.record]), onevent });
      if (this.id !== "file" && this.replay.steps.at(-1)?.is_over) this.reads = new Reads(this.id, this.number);
    } catch (error) {
      this.trouble = refusalText(error);
      redraw();
    }
  }

  title() {
    return t("review.title");
  }

  tools() {
    const close = () => (this.hasLeftOverview ? history.back() : location.replace(this.address(this.seat)));
    return this.opened && iconButton("close", t("review.back"), close);
  }

  /** Those of the chosen seat, or of all. */
  get decisions() {
    return this.rounds.flatMap((round) => round.decisions).filter(({ seat }) => this.seat < 0 || seat === this.seat);
  }

  /** Leaving the overview is a step in the browser's history, so that Back returns to it. @param {Judgement} decision */
  open({ ply }) {
    if (this.ply >= 0) return location.replace(this.address(this.seat, ply));
    Object.assign(this, { scroll: scrollY, hasLeftOverview: true });
    location.hash = this.address(this.seat, ply);
  }

  /** Put the decision that the address names on the table, once its round has been reviewed. */
  async showDecision() {
    const latest = () => this.rounds.flatMap((round) => round.decisions).find(({ ply }) => ply === this.ply);
    let decision = latest();
    if (!decision) return;
    if (this.opened?.decision.ply === decision.ply) {
      // Its check has come in. Whoever is trying another move is not disturbed.
      const { answer } = this.opened.puzzle;
      if (answer?.judgement === this.opened.decision) answer.judgement = decision;
      this.opened.decision = decision;
      return;
    }
    const puzzle = await Puzzle.load({ record: String(this.replay?.record), ply: decision.ply, seat: decision.seat });
    if (decision.ply !== this.ply) return;
    decision = latest() ?? decision;
    puzzle.faces = this.replay?.players;
    puzzle.answer = { judgement: decision, record: null };
    this.opened = { decision, puzzle };
    scrollTo(0, 0);
    redraw();
  }

  view() {
    if (!this.replay) return this.trouble ? new Lost(this.trouble).view() : loading();
    const { name } = this.replay.steps[0].game;
    const names = namesIn(this.replay);
    const title = h("h1", { tabindex: -1, "data-focus": true }, t("review.of", { game: name }));
    if (this.opened) {
      const { decision, puzzle } = this.opened;
      const list = h(
        "div.decisions",
        { tabindex: 0, role: "group", "aria-label": t("review.all") },
        this.everyDecision(names),
      );
      return puzzle.view(names, [title, boardButton(this.replay.record, decision.ply), list], (again) => [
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
        select(t("review.whose"), this.seat, seats, (seat) => location.replace(this.address(seat))),
        h("div.stack", this.summary && this.highlights(this.summary, names)),
        h("h2", t("review.all")),
        this.everyDecision(names),
      ),
    );
  }

  /** @param {"back" | "next"} sign @param {string} label @param {Judgement | undefined} decision */
  stepper(sign, label, decision) {
    return iconButton(sign, t(label), () => decision && this.open(decision), {
      disabled: !decision,
      "data-repeats": true,
    });
  }

  /** @param {string[]} names */
  overview(names) {
    const { rounds, summary, planned } = this;
    const isGlanced = planned.length > 0 && rounds.length === planned.length;
    const progress = { max: 4 * planned.length || 1, value: rounds.length + 3 * this.checked };
    const chances = [...rounds.slice(0, 1).map(({ before }) => before), ...rounds.map(({ after }) => after)];
    return [
      this.trouble
        ? [h("p.note", { role: "alert" }, this.trouble), h("button", { onclick: () => this.load() }, t("review.again"))]
        : !summary &&
          h("label.field", t(isGlanced ? "review.working-deeper" : "review.working"), h("progress", progress)),
      this.isCompiling && h("p.note", t("line.compiling")),
      lineChart(
        t("review.chart"),
        ["", ...planned.map((round) => round || "")],
        chances.map((each) => each.map(percent)),
        names,
        [0, 100],
      ),
      summary && standings(summary, names),
      this.training?.view(),
      h(
        "div.row",
        this.id !== "file" && h("a.link", { href: `#/t/${this.id}` }, t("review.to-table")),
        h("a.link", { href: `#/replay/${this.id}/${this.number}` }, t("replay.title")),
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
      habits((this.id === "file" ? summary.reads : this.reads?.found?.readings) ?? [], names, this.mine),
      summary.notes.map((note) => h("p.note", messageText(note, names))),
    ];
  }

  /** @param {string[]} names */
  everyDecision(names) {
    return this.rounds.map(({ round, decisions }) => {
      const rows = decisions
        .filter(({ seat }) => this.seat < 0 || seat === this.seat)
        .map((each) => this.row(each, names));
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
