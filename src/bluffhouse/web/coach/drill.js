// A rule of thumb, and then positions on its theme for as long as one likes.

import { passage } from "../screens/passages.js";
import { api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { t } from "../shared/text.js";
import { gameLog } from "../table/log.js";
import { Puzzle } from "./puzzle.js";

const RIVALS = ["Fox", "Owl", "Crow", "Otter"];

export class Drill {
  /** @type {Puzzle | undefined} */
  puzzle;
  /** Whether each position's first answer was fine. @type {Map<Puzzle, boolean>} */
  answers = new Map();
  isBusy = false;

  /** @param {string} theme */
  constructor(theme) {
    this.theme = theme;
    this.coming = this.fetch();
  }

  /** Finding a position takes a moment, so the next is sought while this one is played. */
  fetch() {
    const coming = api("GET", `drills/${this.theme}?seed=${Math.floor(Math.random() * 2 ** 31)}`).then(Puzzle.load);
    coming.catch(() => {}); // `next` reports it.
    return coming;
  }

  async next() {
    this.isBusy = true;
    try {
      const puzzle = await this.coming;
      puzzle.onanswer = ({ grade }) => this.answers.has(puzzle) || this.answers.set(puzzle, grade === "fine");
      this.puzzle = puzzle;
      scrollTo(0, 0);
    } finally {
      this.coming = this.fetch();
      this.isBusy = false;
    }
  }

  title() {
    return t(`drill.${this.theme}.name`);
  }

  view() {
    const rule = h("p.note", h("strong", t("study.rule")), h("br"), t(`drill.${this.theme}.rule`));
    const next = (/** @type {string} */ key) =>
      h("button.primary", { disabled: this.isBusy, onclick: () => this.next() }, t(this.isBusy ? "line.loading" : key));
    const back = h("a.link", { href: "#/study" }, t("study.back"));
    if (!this.puzzle) return passage(this.title(), rule, next("study.begin"), back);
    const { seen } = this.puzzle;
    const names = seen.points.map((_, seat) => t(seat === seen.seat ? "study.you" : `nickname.${RIVALS[seat]}`));
    const score = { right: [...this.answers.values()].filter(Boolean).length, n: this.answers.size };
    return this.puzzle.view(names, [h("h1", this.title()), rule, back, gameLog(seen, names)], (again) => [
      h("p.small", t("study.score", score)),
      again,
      next("study.next"),
    ]);
  }
}
