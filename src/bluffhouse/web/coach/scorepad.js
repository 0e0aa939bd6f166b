// Tapping in a game as it is played on a real table.

import { Lost, loading } from "../screens/passages.js";
import { api } from "../shared/api.js";
import { h, redraw } from "../shared/dom.js";
import { art } from "../shared/games.js";
import { recall, remember } from "../shared/memory.js";
import { namesIn } from "../shared/names.js";
import { closeSheet, explain, openSheet } from "../shared/overlays.js";
import { openRecord, recordLink } from "../shared/records.js";
import { t } from "../shared/text.js";
import { board } from "../table/board.js";
import { verdict } from "../table/ending.js";
import { controlGroup, tableLayout } from "../table/layout.js";
import { gameLog, recap } from "../table/log.js";
import { ScorepadSetup } from "./scorepad-setup.js";

/** @typedef {{ game: string, rules: Params, names: string[], entries: string[] }} Notes */

export class Scorepad {
  /** @type {Notes | null} */
  notes = recall("pad", null);
  /** @type {{ table: View, seat: number | null, asked: View, is_showing: boolean, record: string } | undefined} */
  pad;
  setup = new ScorepadSetup();
  trouble = "";
  isBusy = false;

  constructor() {
    if (this.notes)
      this.enter(this.notes)
        .catch((error) =>
          error.status === 422
            ? Object.assign(this, { notes: null })
            : Object.assign(this, { trouble: explain(error) }),
        )
        .then(redraw);
  }

  /** Nothing is kept until the rules have accepted it. @param {Notes} notes */
  async enter(notes) {
    this.isBusy = true;
    try {
      this.pad = await api("POST", "scorepad", { body: notes, retries: 2 });
      this.notes = notes;
      remember("pad", notes);
    } finally {
      this.isBusy = false;
    }
  }

  title() {
    return t("pad.title");
  }

  view() {
    const { notes, pad } = this;
    if (!notes) return this.setup.view((begun) => this.enter(begun));
    if (!pad) return this.trouble ? new Lost(this.trouble).view() : loading();
    const { table, seat, asked } = pad;
    const names = namesIn(notes.names, notes.names.length);
    const game = art[notes.game];
    const isJustOver = !pad.is_showing && table.history.length - (table.last_round?.moves ?? -2) <= 1;
    const play = (/** @type {string} */ move) => this.enter({ ...notes, entries: [...notes.entries, move] });
    const undo = () => this.enter({ ...notes, entries: notes.entries.slice(0, -1) });
    const discard = () => {
      this.notes = null;
      remember("pad", null);
      closeSheet();
    };
    const restart = () =>
      openSheet("pad.new", () => [
        h("p", t("pad.discard")),
        recordLink(pad.record, notes.game),
        h("button", { onclick: discard }, t("pad.new")),
      ]);
    const review = (/** @type {string} */ tag) =>
      h(tag, { onclick: () => openRecord(pad.record, "review") }, t("review.open"));
    const question =
      seat === null
        ? verdict(table, names)
        : t(seat < 0 ? "pad.roll" : pad.is_showing ? "pad.card" : `${notes.game}.pad.${asked.phase}`, { seat }, names);
    const controls =
      seat === null
        ? review("button.primary")
        : seat < 0
          ? game.chanceControls?.(asked, play)
          : game.controls(asked, play);
    return tableLayout({
      felt: board({ view: { ...table, to_move: seat === null ? [] : [seat] }, names }, 0),
      dock: [
        h(
          "div.stack",
          isJustOver && recap(table, names),
          h("h2.prompt", { role: "status" }, question),
          controlGroup(notes.entries.length, this.isBusy, controls),
        ),
        h(
          "div.row",
          h("button.link", { disabled: !notes.entries.length || this.isBusy, onclick: undo }, t("pad.undo")),
          h("button.link", { onclick: restart }, t("pad.new")),
        ),
      ],
      aside: [
        h("h1", this.title()),
        seat !== null && review("button"),
        recordLink(pad.record, notes.game),
        gameLog(table, names),
      ],
    });
  }
}
