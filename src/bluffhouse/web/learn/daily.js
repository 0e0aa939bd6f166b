// Today's puzzle. The first answer counts for the streak.

import { calendarDay, ensureProfile, isCookieBlocked, loadProfile, profile } from "../me/profile.js";
import { api, Resource, screenSignal } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { loadingScreen } from "../ui/panels.js";
import { reopenAddress } from "../ui/router.js";
import { openShareSheet } from "../ui/sharing.js";
import { t } from "../ui/text.js";
import { requestPuzzle } from "./puzzle.js";

// The date is looked at again and again, since a timer for midnight stands still while the device sleeps.
const CHECK_DATE_EVERY_MS = 5000;

/** The screen of a game's daily puzzle. */
export default class DailyScreen {
  /** Whether my first answer here was right. @type {boolean | undefined} */
  first;
  day = calendarDay(0);

  /** @param {string} game */
  constructor(game) {
    this.game = game;
    this.puzzle = new Resource("puzzle", async (request) => {
      const puzzle = await requestPuzzle(request, await request("GET", `puzzles/${game}/${this.day}`));
      puzzle.onanswer = (judgement) => this.#count(judgement);
      return puzzle;
    });
    this.dateChecks = setInterval(() => this.#turnOverIfNewDay(), CHECK_DATE_EVERY_MS);
    document.addEventListener("visibilitychange", () => this.#turnOverIfNewDay(), { signal: screenSignal() });
  }

  /** Stop whatever this screen has started, as it is left. */
  close() {
    clearInterval(this.dateChecks);
  }

  /** Open today's puzzle in place of this one, if the day has changed since it was opened. */
  async #turnOverIfNewDay() {
    if (calendarDay(0) === this.day) return;
    await reopenAddress();
    notify(t("daily.turned-over"));
  }

  /** Tell my profile whether my first answer was right. @param {Judgement} judgement */
  async #count({ made, best }) {
    this.first ??= made.move === best.move;
    await ensureProfile();
    if (profile) await api("PUT", `profile/puzzles/${this.game}/${this.day}`, { body: { is_right: this.first } });
    await loadProfile();
  }

  /** The text for the browser's tab while this screen is shown. */
  title() {
    return t("daily.title");
  }

  /** Draw this screen. */
  view() {
    if (!this.puzzle.value) return loadingScreen(this.puzzle);
    const { game, day } = this;
    const streak = profile?.streaks[game]?.day === day ? profile.streaks[game] : undefined;
    const isSolved = streak ? streak.length > 0 : this.first;
    const result =
      isSolved !== undefined &&
      [t(isSolved ? "daily.solved" : "daily.missed"), streak?.length ? t("daily.streak", { n: streak.length }) : ""]
        .join(" ")
        .trim();
    const text = `Bluffhouse · ${t(`${game}.name`)} · ${day} ${isSolved ? "🟩" : "🟥"} ${result}`;
    const share = () => openShareSheet("daily.share", `#/daily/${game}`, { about: text, text });
    const aside = [
      h("h1", this.title()),
      h("p.note", result || t("daily.about")),
      streak && h("p.small", streak.longest > 0 && `${t("daily.longest", { n: streak.longest })} `, t("daily.next")),
      isCookieBlocked && h("p.small", t("profile.blocked")),
    ];
    return this.puzzle.value.viewAmongExperts(aside, (again) => [
      h("p.small", result),
      again,
      h("button.primary", { onclick: share }, t("daily.share")),
    ]);
  }
}
