// A rule of thumb, and then positions on its theme for as long as one likes.

import { api } from "../ui/api.js";
import { h, redraw } from "../ui/dom.js";
import { narrowPanel } from "../ui/panels.js";
import { t } from "../ui/text.js";
import { Puzzle } from "./puzzle.js";

export class Drill {
  /** @type {Puzzle | undefined} */
  puzzle;
  /** By seed, whether each position's first answer was fine. @type {Map<string, boolean>} */
  answers = new Map();
  isBusy = false;
  seed = "";

  /** @param {string} theme */
  constructor(theme) {
    this.theme = theme;
    this.coming = this.fetch();
  }

  /** Finding a position takes a moment, so the next is sought while this one is played. */
  fetch(seed = String(Math.floor(Math.random() * 2 ** 31))) {
    const puzzle = api("GET", `drills/${this.theme}?seed=${seed}`).then(Puzzle.load);
    puzzle.catch(() => {}); // `go` reports it.
    return { seed, puzzle };
  }

  /** The address holds the seed of the position. */
  async go(seed = "") {
    Object.assign(this, { seed, isBusy: Boolean(seed) }, !seed && { puzzle: undefined });
    if (!seed) return;
    const isNext = seed === this.coming.seed;
    try {
      const puzzle = await (isNext ? this.coming : this.fetch(seed)).puzzle;
      puzzle.onanswer = ({ grade }) => this.answers.has(seed) || this.answers.set(seed, grade === "fine");
      if (seed === this.seed) this.puzzle = puzzle;
      scrollTo(0, 0);
    } finally {
      if (isNext) this.coming = this.fetch();
      this.isBusy = false;
      redraw();
    }
  }

  next() {
    location.hash = `#/drill/${this.theme}/${this.coming.seed}`;
  }

  title() {
    return t(`drill.${this.theme}.name`);
  }

  view() {
    const rule = h("p.note", h("strong", t("study.rule")), h("br"), t(`drill.${this.theme}.rule`));
    const next = (/** @type {string} */ key) =>
      h("button.primary", { disabled: this.isBusy, onclick: () => this.next() }, t(this.isBusy ? "line.loading" : key));
    const back = h("a.link", { href: "#/study" }, t("study.back"));
    if (!this.puzzle) return narrowPanel(this.title(), rule, next("study.begin"), back);
    const score = { right: [...this.answers.values()].filter(Boolean).length, n: this.answers.size };
    return this.puzzle.amongExperts([h("h1", this.title()), rule, back], (again) => [
      h("p.small", t("study.score", score)),
      again,
      next("study.next"),
    ]);
  }
}
