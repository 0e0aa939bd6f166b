// A rule of thumb, and then positions on its theme for as long as one likes.

import { passage } from "../screens/passages.js";
import { api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { range } from "../shared/numbers.js";
import { t } from "../shared/text.js";
import { Puzzle } from "./puzzle.js";

export class Drill {
  /** @type {Puzzle | undefined} */
  puzzle;
  /** Whether each position's first answer was fine. @type {Map<Position, boolean>} */
  answers = new Map();
  isBusy = false;

  /** @param {string} theme */
  constructor(theme) {
    this.theme = theme;
    this.coming = this.fetch();
  }

  /** Finding a position takes a moment, so the next is sought while this one is played. @returns {Promise<Position>} */
  fetch() {
    const coming = api("GET", `drills/${this.theme}?seed=${Math.floor(Math.random() * 2 ** 31)}`);
    coming.catch(() => {}); // `next` reports it.
    return coming;
  }

  async next() {
    this.isBusy = true;
    try {
      const position = await this.coming;
      const names = (/** @type {number} */ players) =>
        range(0, players - 1).map((seat) =>
          t(seat === position.seat ? "study.you" : `nickname.${["Fox", "Owl", "Crow", "Otter"][seat]}`),
        );
      this.puzzle = new Puzzle(
        position,
        names,
        ({ grade }) => this.answers.has(position) || this.answers.set(position, grade === "fine"),
      );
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
    const back = h("a.link", { href: "#/study" }, t("study.title"));
    if (!this.puzzle) return passage(this.title(), rule, next("study.begin"), back);
    const score = { right: [...this.answers.values()].filter(Boolean).length, n: this.answers.size };
    return this.puzzle.view(
      [h("h1", this.title()), rule, score.n > 0 && h("p", t("study.score", score)), back],
      next("study.next"),
    );
  }
}
