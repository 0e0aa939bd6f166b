// Today's puzzle. The first answer counts for the streak.

import { calendarDay, loadProfile, profile } from "../me/profile.js";
import { isBlocked, sync } from "../me/sync.js";
import { api } from "../ui/api.js";
import { h, redraw } from "../ui/dom.js";
import { shareLink } from "../ui/links.js";
import { openSheet } from "../ui/overlays.js";
import { loading } from "../ui/panels.js";
import { t } from "../ui/text.js";
import { Puzzle } from "./puzzle.js";

export class Daily {
  /** @type {Puzzle | undefined} */
  puzzle;
  /** Whether my first answer here was right. @type {boolean | undefined} */
  first;
  day = calendarDay(0);

  /** @param {string} game */
  constructor(game) {
    this.game = game;
    this.load();
  }

  async load() {
    this.puzzle = await Puzzle.load(await api("GET", `puzzles/${this.game}/${this.day}`));
    this.puzzle.onanswer = async ({ made, best }) => {
      this.first ??= made.move === best.move;
      await sync(true);
      if (profile) await api("PUT", `profile/puzzles/${this.game}/${this.day}`, { body: { is_right: this.first } });
      await loadProfile();
    };
    redraw();
  }

  title() {
    return t("daily.title");
  }

  view() {
    if (!this.puzzle) return loading();
    const { game, day } = this;
    const streak = profile?.streaks[game]?.day === day ? profile.streaks[game] : undefined;
    const isSolved = streak ? streak.length > 0 : this.first;
    const result =
      isSolved !== undefined &&
      [t(isSolved ? "daily.solved" : "daily.missed"), streak?.length ? t("daily.streak", { n: streak.length }) : ""]
        .join(" ")
        .trim();
    const text = `Bluffhouse · ${t(`${game}.name`)} · ${day} ${isSolved ? "🟩" : "🟥"} ${result}`;
    const share = () =>
      openSheet("daily.share", () => [h("p", text), shareLink(`#/daily/${game}`, t("daily.share"), text)]);
    const aside = [
      h("h1", this.title()),
      h("p.note", result || t("daily.about")),
      streak && h("p.small", streak.longest > 0 && `${t("daily.longest", { n: streak.longest })} `, t("daily.next")),
      isBlocked && h("p.small", t("profile.blocked")),
    ];
    return this.puzzle.amongExperts(aside, (again) => [
      h("p.small", result),
      again,
      h("button.primary", { onclick: share }, t("daily.share")),
    ]);
  }
}
