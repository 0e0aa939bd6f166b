// My own worst moves, when they are due again.

import { profile } from "../me/profile.js";
import { pathOf } from "../me/results.js";
import { gameLog } from "../table/log.js";
import { api } from "../ui/api.js";
import { h, redraw } from "../ui/dom.js";
import { namesIn } from "../ui/names.js";
import { loading, narrowPanel } from "../ui/panels.js";
import { t } from "../ui/text.js";
import { Puzzle } from "./puzzle.js";
import { loadReplay } from "./records.js";

export class Mistakes {
  /** @type {{ puzzle: Puzzle, names: string[] } | undefined} */
  shown;

  /** @param {string} game */
  constructor(game) {
    this.due = profile?.mistakes.filter((each) => each.game === game) ?? [];
    this.load();
  }

  async load() {
    const [mistake] = this.due;
    this.shown = undefined;
    if (!mistake) return;
    const replay = await loadReplay(mistake.table, mistake.number);
    const puzzle = await Puzzle.load({ record: replay.record, ply: mistake.ply, seat: mistake.seat });
    puzzle.faces = replay.players;
    // The server takes only the first answer, since the mistake is then no longer due.
    puzzle.onanswer = ({ grade }) =>
      api("PUT", `${pathOf(mistake)}/mistakes/${mistake.ply}`, { body: { is_right: grade === "fine" } });
    this.shown = { puzzle, names: namesIn(replay) };
    redraw();
  }

  title() {
    return t("mistakes.title");
  }

  view() {
    const back = h("a.link", { href: "#/study" }, t("study.title"));
    if (!this.due.length) return narrowPanel(this.title(), h("p", t("mistakes.done")), back);
    if (!this.shown) return loading();
    const { puzzle, names } = this.shown;
    const next = () => this.due.shift() && this.load();
    const aside = [h("h1", this.title()), h("p.note", t("mistakes.about")), back, gameLog(puzzle.seen, names)];
    return puzzle.view(names, aside, (again) => [again, h("button.primary", { onclick: next }, t("study.next"))]);
  }
}
