// Being away from a table of people: hearing of it meanwhile, and seeing afterwards what happened.

import { areNotificationsMissing, notificationChoice } from "../me/notifications.js";
import { notesOn, noteTable } from "../me/seats.js";
import { logLines } from "../table/log.js";
import { h } from "../ui/dom.js";
import { namesAt, peopleAt } from "../ui/names.js";
import { closeSheet, openSheet } from "../ui/overlays.js";
import { t } from "../ui/text.js";

const LONG_ABSENCE_MS = 60000;
const SLOW_WAIT_SECONDS = 3600;

/** Whether players may take so long at a table that they leave it between moves. @param {Table} table */
export const isSlowGame = (table) => table.stand_in_wait >= SLOW_WAIT_SECONDS;

/** In a slow game that has or awaits friends, draw the way to notifications for a player who gets none.
 * @param {Room} room */
export function notificationOffer({ table, seats }) {
  const hasCompany = table.seats.includes(null) || peopleAt(table).some(({ id }) => !seats.connectionOf(id));
  if (!seats.mine.length || !isSlowGame(table) || !hasCompany || !areNotificationsMissing()) return null;
  const onclick = () => openSheet("notifications.title", notificationChoice);
  return h("button.link", { onclick }, t("notifications.offer"));
}

/** Notes when I leave a table, and tells me what I missed when I come back. */
export class Absence {
  /** The table as it was when I left. @type {Table | undefined} */
  #left;
  #isAway = true;

  /** @param {Room} room */
  constructor(room) {
    this.room = room;
  }

  /** Note how much of the game I have seen, as the page goes out of sight or the screen is left. */
  begin() {
    const { id, table, seats } = this.room;
    if (!table || this.#isAway || !seats.mine.length) return;
    this.#left = table;
    this.#isAway = true;
    noteTable(id, { seen: [table.games, table.view.history.length], at: Date.now() });
  }

  /** After a long absence, open a sheet with the moves that I missed, once the page is in sight and has a new frame. */
  end() {
    const { room } = this;
    const { table } = room;
    if (!this.#isAway || document.hidden || !table || table === this.#left) return;
    this.#isAway = false;
    const { seen: [game, ply] = [], at = 0 } = notesOn(room.id) ?? {};
    const others = peopleAt(table).filter(({ id }) => id !== table.me);
    const isLong = isSlowGame(table) || (game !== undefined && Date.now() - at > LONG_ABSENCE_MS);
    if (!isLong || !others.length || table.seat === null || table.status === "waiting") return;
    // My last move may have been made on another device.
    const isMyOwn = (/** @type {Played} */ [seat], /** @type {number} */ index) =>
      seat === table.seat && !table.stand_in_moves.includes(index);
    const afterMyLastMove = 1 + table.view.history.findLastIndex(isMyOwn);
    const from = Math.max(afterMyLastMove, game === table.games ? Number(ply) : 0);
    if (from >= table.view.history.length) return;
    const scene = { view: table.view, names: namesAt(table), standInMoves: table.stand_in_moves };
    openSheet("table.missed", () => [
      h("ol.missed", logLines(scene, room.results.all).slice(from)),
      h("button.primary", { onclick: closeSheet }, t("table.continue")),
    ]);
  }
}
