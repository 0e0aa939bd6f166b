// A lesson, and then positions in which it applies for as long as one likes.

import { lessonInLink } from "../migrations.js";
import { Resource } from "../ui/api.js";
import { h, redraw } from "../ui/dom.js";
import { loadingScreen, narrowPanel } from "../ui/panels.js";
import { t } from "../ui/text.js";
import { Puzzle, requestPuzzle } from "./puzzle.js";

/** The screen of one lesson's drill. Its address holds the seed of the position. */
export default class DrillScreen {
  /** The position on the felt, which stays while the next loads. @type {Puzzle | undefined} */
  puzzle;
  /** The position that the address names. @type {Resource<Puzzle> | undefined} */
  wanted;
  /** By seed, whether each position's first answer was fine. @type {Map<string, boolean>} */
  answers = new Map();

  /** @param {string} name */
  constructor(name) {
    this.lesson = lessonInLink(name);
    // Finding a position takes a moment, so the next is sought while this one is played.
    this.coming = this.#seek();
  }

  /** Begin to load the position for a seed, by default a random one. */
  #seek(seed = String(Math.floor(Math.random() * 2 ** 31))) {
    const puzzle = new Resource("drill", async (request) => {
      const found = await requestPuzzle(request, await request("GET", `drills/${this.lesson}?seed=${seed}`));
      found.onanswer = ({ grade }) => this.answers.has(seed) || this.answers.set(seed, grade === "fine");
      return found;
    });
    return { seed, puzzle };
  }

  /** Show the position of the seed in the address once it has loaded, or with no seed the theme's rule. */
  async go(seed = "") {
    this.wanted?.cancel();
    this.wanted = undefined;
    if (!seed) {
      this.puzzle = undefined;
      return;
    }
    const isNext = seed === this.coming.seed;
    const wanted = (isNext ? this.coming : this.#seek(seed)).puzzle;
    this.wanted = wanted;
    if (isNext) this.coming = this.#seek();
    const puzzle = await wanted.loaded;
    if (wanted !== this.wanted) return;
    this.puzzle = puzzle;
    scrollTo(0, 0);
    redraw();
  }

  /** Draw the button that leads to the next position. @param {string} label a message key */
  #nextButton(label) {
    const isLoading = Boolean(this.wanted && !this.wanted.value);
    const onclick = () => {
      location.hash = `#/drill/${this.lesson}/${this.coming.seed}`;
    };
    return h("button.primary", { disabled: isLoading, onclick }, t(isLoading ? "connection.loading" : label));
  }

  /** The text for the browser's tab while this screen is shown. */
  title() {
    return t(`lesson.${this.lesson}.title`);
  }

  /** Draw this screen. */
  view() {
    if (this.wanted?.error) return loadingScreen(this.wanted);
    const rule = h("p.note", h("strong", t("study.rule")), h("br"), t(`lesson.${this.lesson}.rule`));
    const reason = h("p", t(`lesson.${this.lesson}.reason`));
    const back = h("a.link", { href: "#/study" }, t("study.back"));
    if (!this.puzzle) return narrowPanel(this.title(), rule, reason, this.#nextButton("study.begin"), back);
    const score = { right: [...this.answers.values()].filter(Boolean).length, n: this.answers.size };
    return this.puzzle.viewAmongExperts([h("h1", this.title()), rule, back], (again) => [
      h("p.small", t("study.score", score)),
      again,
      this.#nextButton("study.next"),
    ]);
  }
}
