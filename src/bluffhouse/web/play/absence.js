// What happened at a table of people while I was away from it.

import { logLines } from "../table/log.js";
import { h } from "../ui/dom.js";
import { namesAt } from "../ui/names.js";
import { closeSheet, openSheet } from "../ui/overlays.js";
import { keepTable, myTables } from "../ui/storage.js";
import { t } from "../ui/text.js";

const LONG = 60000;
const SLOW = 3600; // Seconds of grace. At such a table, any absence counts.

export class Absence {
  /** The table as it was when I left. @type {Table | undefined} */
  #left;
  #isBack = true;

  /** @param {import("./room.js").Room} room */
  constructor(room) {
    this.room = room;
  }

  begin() {
    const { id, table } = this.room;
    if (!table || this.#isBack || !myTables()[id]) return;
    this.#left = table;
    this.#isBack = true;
    keepTable(id, { seen: [table.games, table.view.history.length] });
  }

  /** Once the page is in sight, and has heard from the table again. */
  end() {
    const { room } = this;
    const { table } = room;
    if (!this.#isBack || document.hidden || !table || table === this.#left) return;
    this.#isBack = false;
    const { seen: [game, ply] = [], at = 0 } = myTables()[room.id] ?? {};
    const others = table.players.filter(({ id, bot }) => !bot && id !== table.me && table.seats.includes(id));
    const isLong = table.stand_in_wait >= SLOW || (game !== undefined && Date.now() - at > LONG);
    if (!isLong || !others.length || table.seat === null || table.status === "waiting") return;
    // My last move may have been made on another device, unless a stand-in made it.
    const own = room.playerOn(room.holder)?.stand_in
      ? 0
      : 1 + table.view.history.findLastIndex(([seat]) => seat === table.seat);
    const from = Math.max(own, game === table.games ? Number(ply) : 0);
    if (from >= table.view.history.length) return;
    openSheet("table.missed", () => [
      h("ol.missed", logLines(table.view, namesAt(table), room.results).slice(from)),
      h("button.primary", { onclick: closeSheet }, t("table.continue")),
    ]);
  }
}
