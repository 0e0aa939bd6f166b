// The review of a game, for every seat.

import { Lost, loading } from "../screens/passages.js";
import { lineChart } from "../shared/chart.js";
import { h, redraw } from "../shared/dom.js";
import { select } from "../shared/fields.js";
import { explain } from "../shared/overlays.js";
import { loadReplay } from "../shared/records.js";
import { namesIn, t, tell } from "../shared/text.js";
import { myGame, noteReview } from "./history.js";
import { explanation, headline, percent } from "./judgement.js";
import { Puzzle } from "./puzzle.js";
import { streamReview } from "./reviewing.js";

const COLUMNS = ["player", "accuracy", "skill", "luck", "result"];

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
  /** @type {Puzzle | undefined} */
  puzzle;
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
    // Trying again is a step in the browser's history, so that Back returns to the review.
    addEventListener("popstate", () => Object.assign(this, { puzzle: undefined }) && redraw(), this.leaving);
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

  view() {
    if (!this.replay) return this.trouble ? new Lost(this.trouble).view() : loading();
    const { name, players } = this.replay.steps[0].game;
    const names = namesIn(this.replay.names, players);
    const title = t("review.of", { game: name });
    const back = () => h("button.primary", { onclick: () => history.back() }, t("review.back"));
    if (this.puzzle) return this.puzzle.view([h("h1", title), back()], back());

    const { rounds, summary, planned } = this;
    const chances = [...rounds.slice(0, 1).map(({ before }) => before), ...rounds.map(({ after }) => after)];
    /** @type {[number, string][]} */
    const choices = [[-1, t("review.everyone")], ...names.entries()];
    return h(
      "div.review.columns",
      h(
        "div.stack",
        h(
          "section.panel",
          h("h1", { tabindex: -1, "data-focus": true }, title),
          this.trouble
            ? [
                h("p.note", { role: "alert" }, this.trouble),
                h("button", { onclick: () => this.load() }, t("review.again")),
              ]
            : !summary &&
                h(
                  "label.field",
                  t("review.working"),
                  h("progress", { max: planned.length || 1, value: rounds.length }),
                ),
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
        ),
      ),
      h(
        "section.panel",
        select(t("review.whose"), this.seat, choices, (seat) => Object.assign(this, { seat })),
        h("div.stack", summary && this.highlights(summary, names)),
        h("h2", t("review.all")),
        rounds.map(({ round, decisions }) => {
          const shown = decisions.filter((each) => this.isShown(each));
          return (
            shown.length > 0 &&
            h(
              "div",
              h("h3.small", roundTitle(round)),
              shown.map((each) => this.decision(each, names)),
            )
          );
        }),
      ),
    );
  }

  /** @param {Judgement} decision */
  isShown(decision) {
    return this.seat < 0 || decision.seat === this.seat;
  }

  /** @param {Summary} summary @param {string[]} names */
  highlights(summary, names) {
    const decisions = this.rounds.flatMap((round) => round.decisions);
    const errors = decisions.filter((each) => this.isShown(each) && each.counts && each.grade !== "fine");
    const costliest = errors.sort((a, b) => b.loss - a.loss).slice(0, 3);
    const bluff = decisions.find(({ ply }) => ply === summary.bluff);
    return [
      costliest.length > 0 &&
        h(
          "div",
          h("h2", t("review.costliest")),
          costliest.map((each, rank) => this.decision(each, names, true, rank === 0)),
        ),
      bluff && h("div", h("h2", t("review.bluff")), this.decision(bluff, names, true)),
    ];
  }

  /** @param {Judgement} decision @param {string[]} names */
  decision(decision, names, withRound = false, open = false) {
    const { ply, seat, round } = decision;
    const retry = () => {
      this.puzzle = new Puzzle({ record: String(this.replay?.record), ply, seat }, () => names);
      history.pushState(null, "");
      scrollTo(0, 0);
    };
    return h(
      "details.decision",
      { key: ply, open },
      h("summary", headline(decision, names), withRound && h("span.small", ` ${roundTitle(round)}`)),
      explanation(decision, names),
      h("button", { onclick: retry }, t("review.try")),
    );
  }
}

/** @param {Summary} summary @param {string[]} names */
function standings(summary, names) {
  const signed = (/** @type {number} */ share) => `${percent(share) > 0 ? "+" : ""}${percent(share)}`;
  const rows = summary.seats.map(({ accuracy, skill, luck, result }, seat) => {
    const cells = [accuracy === null ? "–" : Math.round(accuracy), signed(skill), signed(luck), `${percent(result)}%`];
    return h(
      "tr",
      h("th", { scope: "row" }, names[seat]),
      cells.map((cell) => h("td", cell)),
    );
  });
  return [
    h(
      "table.standings",
      h(
        "thead",
        h(
          "tr",
          COLUMNS.map((key) => h("th", { scope: "col" }, t(`review.column.${key}`))),
        ),
      ),
      h("tbody", rows),
    ),
    h("p.small", t("review.method")),
    summary.notes.map((note) => h("p.note", tell(note, names))),
  ];
}
