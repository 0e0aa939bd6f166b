// My own worst moves, when they are due again.

import { pathOf } from "../profile/results.js";
import { loading, passage } from "../screens/passages.js";
import { api } from "../shared/api.js";
import { h, redraw } from "../shared/dom.js";
import { profile } from "../shared/me.js";
import { namesIn } from "../shared/names.js";
import { loadReplay } from "../shared/records.js";
import { t } from "../shared/text.js";
import { gameLog } from "../table/log.js";
import { Puzzle } from "./puzzle.js";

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
    if (!this.due.length) return passage(this.title(), h("p", t("mistakes.done")), back);
    if (!this.shown) return loading();
    const { puzzle, names } = this.shown;
    const next = () => this.due.shift() && this.load();
    const aside = [h("h1", this.title()), h("p.note", t("mistakes.about")), back, gameLog(puzzle.seen, names)];
    return puzzle.view(names, aside, (again) => [again, h("button.primary", { onclick: next }, t("study.next"))]);
  }
}
