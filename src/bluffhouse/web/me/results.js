// My finished games, the latest first. While they are on the screen, the coach goes through those that it has not.

import { api } from "../ui/api.js";
import { h, redraw } from "../ui/dom.js";
import { entryFor, menu } from "../ui/games.js";
import { Queue } from "../ui/queue.js";
import { t } from "../ui/text.js";
import { loadProfile, profile } from "./profile.js";
import { isBlocked, sync } from "./sync.js";

/** @param {{ table: string, number: number }} game */
export const pathOf = ({ table, number }) => `profile/results/${table}/${number}`;

/** @param {Entry} entry */
const isUnmarked = ({ outcome }) => !outcome.marks && entryFor(outcome.game)?.drills.length > 0;

export class Results {
  /** @type {Entry[]} */
  entries = [];
  hasMore = true;
  isLoaded = false;
  isClosed = false;
  #work = new Queue();

  /** @param {number} wanted at least so many, if there are */
  async load(wanted) {
    await sync();
    while (profile && this.hasMore && this.entries.length < wanted) {
      const before = this.entries.at(-1)?.outcome.ended_at;
      const { entries, has_more } = await api("GET", `profile/results${before ? `?before=${before}` : ""}`);
      Object.assign(this, { entries: [...this.entries, ...entries], hasMore: has_more });
    }
    this.isLoaded = true;
    redraw();
    this.#work.add(() => this.#mark());
  }

  get unmarked() {
    return this.entries.filter(isUnmarked);
  }

  async #mark() {
    for (const entry of this.unmarked) {
      if (this.isClosed) return;
      Object.assign(entry, await api("POST", `${pathOf(entry.outcome)}/marks`));
      await loadProfile();
    }
  }

  /** What keeps the screen from being whole. */
  status() {
    const n = this.unmarked.length;
    return [
      isBlocked && h("p.note", t("profile.blocked")),
      h("p.lead", { role: "status" }, n > 0 && t("study.catching-up", { n })),
    ];
  }
}

/** @param {import("shapes").Rating} rating */
export const ratingText = ({ value, deviation }) => `${Math.round(value)} ± ${Math.round(2 * deviation)}`;

/** @param {import("shapes").Outcome} outcome */
export function changeText({ rating, change, unrated }) {
  if (!rating) return t(`unrated.${unrated}`);
  return t("profile.change", {
    rating: ratingText(rating),
    change: `${change < 0 ? "−" : "+"}${Math.abs(Math.round(change))}`,
  });
}

/** What the game that has just ended did to my rating, and to my place on the ladder. */
export class LatestResult {
  /** @type {Entry | undefined} */
  entry;

  /** @param {string} table @param {number} number */
  constructor(table, number) {
    this.table = table;
    this.number = number;
    this.load().catch(console.warn); // Someone who only watched has no result.
  }

  async load() {
    await sync();
    if (!profile) return;
    const entry = /** @type {Entry} */ (await api("GET", pathOf(this)));
    const { game, players, seat } = entry.outcome;
    this.entry = entry;
    redraw();
    if (!entry.rung || !players[seat].won || profile.rungs[game]?.includes(entry.rung) || !isUnmarked(entry)) return;
    this.entry = await api("POST", `${pathOf(this)}/marks`);
    await loadProfile();
  }

  view() {
    if (!this.entry) return isBlocked && h("p.small", t("profile.blocked"));
    const { outcome, rung, accuracy, is_passed } = this.entry;
    const isTried = rung && outcome.marks && outcome.players[outcome.seat].won;
    const isMissed = isTried && !profile?.rungs[outcome.game]?.includes(rung);
    const params = {
      bot: rung,
      n: Math.round(accuracy ?? 0),
      wanted: entryFor(outcome.game).ladder[rung ?? ""],
      fewest: menu.fewest_decisions,
    };
    const isShort = Number(outcome.marks?.length) < menu.fewest_decisions;
    return [
      h("p.small", changeText(outcome), " ", h("a.link", { href: "#/me" }, t("profile.title"))),
      (is_passed || isMissed) &&
        h(
          "p.note",
          t(is_passed ? "ladder.passed" : isShort ? "ladder.short" : "ladder.lucky", params),
          " ",
          h("a.link", { href: "#/study" }, t("ladder.title")),
        ),
    ];
  }
}
