// Tapping in a game as it is played on a real table.

import { board } from "../table/board.js";
import { controlGroup, tableLayout } from "../table/layout.js";
import { gameLog, recap, verdict } from "../table/log.js";
import { numbersOf } from "../table/moves.js";
import { api } from "../ui/api.js";
import { h, redraw } from "../ui/dom.js";
import { art, revealed } from "../ui/games.js";
import { closeSheet, notify, openSheet, refusalText } from "../ui/overlays.js";
import { loading } from "../ui/panels.js";
import { readStored, store } from "../ui/storage.js";
import { isolated, t } from "../ui/text.js";
import { boardButton } from "./board/address.js";
import { openRecord, recordLink } from "./records.js";
import { ScorepadSetup } from "./scorepad-setup.js";

/**
 * @typedef {{ game: string, rules: Params, names: string[], entries: string[], faces?: number[] }} Notes
 *   `faces` are the dice of a roll that is not complete yet.
 */

const stored = () => JSON.stringify(readStored("pad", null));

export class Scorepad {
  /** @type {Notes | null} */
  notes = null;
  /** @type {Pad | undefined} */
  pad;
  /** The stored notes as this tab last saw them. Another tab may write there too. */
  seen = "null";
  setup = new ScorepadSetup();
  isBusy = false;

  /** @param {Notes} notes */
  async follow({ faces, ...body }) {
    this.isBusy = true;
    return api("POST", "scorepad", { body }).finally(() => Object.assign(this, { isBusy: false }));
  }

  async reload() {
    this.seen = stored();
    const notes = JSON.parse(this.seen);
    try {
      Object.assign(this, { pad: notes && (await this.follow(notes)), notes });
    } catch (error) {
      Object.assign(this, { notes: null, pad: undefined });
      notify(t("pad.unreadable", { cause: refusalText(error) }));
    }
    redraw();
  }

  /** Nothing is kept until the rules have accepted it, and nothing over what another tab has entered.
   * @param {Notes | null} notes */
  async enter(notes) {
    const pad = notes && (await this.follow(notes));
    if (stored() !== this.seen) return notify(t("pad.other-tab"));
    store("pad", notes);
    Object.assign(this, { pad, notes, seen: stored() });
  }

  title() {
    return t("pad.title");
  }

  view() {
    if (stored() !== this.seen && !this.isBusy) this.reload();
    const { notes, pad } = this;
    if (!notes || !pad)
      return this.isBusy && this.seen !== "null" ? loading() : this.setup.view((begun) => this.enter(begun));
    const { table, closed, seat, asked } = pad;
    const { entries, faces = [] } = notes;
    const names = pad.names.map(isolated);
    const game = art[notes.game];
    const isJustOver = !closed && table.history.length - (table.last_round?.moves ?? -2) <= 1;
    const play = (/** @type {string} */ move) => this.enter({ ...notes, entries: [...entries, move], faces: [] });
    const setFaces = (/** @type {number[]} */ faces) => this.enter({ ...notes, faces });
    const undo = () =>
      faces.length
        ? setFaces(faces.slice(0, -1))
        : this.enter({
            ...notes,
            entries: entries.slice(0, -1),
            faces: numbersOf(String(entries.at(-1))).slice(0, -1),
          });
    const discard = () => this.enter(null).then(closeSheet);
    const restart = () =>
      openSheet("pad.new", () => [
        h("p", t("pad.discard")),
        recordLink(pad.download),
        h("button", { onclick: discard }, t("pad.new")),
      ]);
    const review = (/** @type {string} */ tag) =>
      h(tag, { onclick: () => openRecord(pad.record, "review") }, t("review.open"));
    const question =
      seat === null
        ? verdict(table, names)
        : t(
            seat < 0 ? "pad.roll" : closed ? "pad.card" : `${notes.game}.pad.${/** @type {Params} */ (asked).phase}`,
            { seat },
            names,
          );
    const controls =
      seat === null
        ? review("button.primary")
        : seat < 0
          ? game.chanceControls?.(asked, play, faces, setFaces)
          : game.controls(asked, play, Boolean(closed));
    return tableLayout({
      game: notes.game,
      felt: board(sceneOf(pad, names), 0),
      actions: [
        h(
          "div.stack",
          isJustOver && recap(table, names),
          h("h2.prompt", { role: "status" }, question),
          controlGroup(`pad ${entries.length}`, this.isBusy, controls),
        ),
        h(
          "div.row",
          h("button.link", { disabled: !(entries.length + faces.length) || this.isBusy, onclick: undo }, t("pad.undo")),
          h("button.link", { onclick: restart }, t("pad.new")),
        ),
      ],
      aside: [
        h("h1", this.title()),
        seat !== null && review("button"),
        boardButton(pad.record, table.history.length),
        recordLink(pad.download),
        gameLog(closed ? { ...table, history: closed.history } : table, names),
      ],
    });
  }
}

/** The table with all that has been entered. @param {Pad} pad @param {string[]} names @returns {Scene} */
function sceneOf({ table, closed, cards, seat }, names) {
  const to_move = seat === null ? [] : [seat];
  if (closed) {
    const view = { ...revealed(table, closed, false), to_move };
    return { view, names, peek: names.map((_, each) => cards[each] ?? null) };
  }
  const last = table.last_round;
  const reveal = last?.moves === table.history.length ? last : undefined;
  return { view: { ...table, to_move }, names, reveal, paid: Boolean(reveal) };
}
