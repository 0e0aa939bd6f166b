// Tapping in a game as it is played on a real table.

import { board } from "../table/board.js";
import { controlGroup, tableLayout } from "../table/layout.js";
import { gameLog, recap, winnerText } from "../table/log.js";
import { numbersOf } from "../table/moves.js";
import { revealedView } from "../table/playback.js";
import { api, Refused, Resource, screenSignal } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { art } from "../ui/games.js";
import { notify, refusalText } from "../ui/notices.js";
import { closeSheet, openSheet } from "../ui/overlays.js";
import { loadingScreen } from "../ui/panels.js";
import { readStored, store } from "../ui/storage.js";
import { isolated, t } from "../ui/text.js";
import { boardButton } from "./board/address.js";
import { openRecord, recordLink } from "./records.js";
import { ScorepadSetup } from "./scorepad-setup.js";

/** The scorepad's notes as this browser has them stored, as text that can be compared. */
const storedNotes = () => JSON.stringify(readStored("pad", null));

/** Ask the rules what the table looks like after the notes. @param {Requester} request @param {PadNotes} notes
 * @returns {Promise<Pad>} */
const requestPad = (request, { faces, ...body }) => request("POST", "scorepad", { body });

/** The screen "Score a real game". */
export default class ScorepadScreen {
  /** @type {PadNotes | null} */
  notes = null;
  /** @type {Pad | undefined} */
  pad;
  /** The stored notes as this tab last saw them. Another tab may write there too. */
  seen = "null";
  /** The table for the stored notes, until it has come. @type {Resource<Pad | undefined> | undefined} */
  resuming;
  setup = new ScorepadSetup();
  isEntering = false;

  constructor() {
    addEventListener("storage", () => this.resume(), { signal: screenSignal() });
    this.resume();
  }

  /** Whether entries must wait, because the table is being worked out. */
  get isBusy() {
    return this.isEntering || Boolean(this.resuming);
  }

  /** Carry on from the stored notes, if they are not those on the screen. Notes that the rules refuse are set aside. */
  resume() {
    if (storedNotes() === this.seen || this.isEntering) return;
    this.seen = storedNotes();
    const notes = JSON.parse(this.seen);
    const load = async (/** @type {Requester} */ request) => {
      try {
        return notes ? await requestPad(request, notes) : undefined;
      } catch (error) {
        if (!(error instanceof Refused && error.status === 422)) throw error;
        notify(t("pad.unreadable", { cause: refusalText(error) }));
        return undefined;
      }
    };
    const onload = (/** @type {Pad | undefined} */ pad) => Object.assign(this, { pad, notes, resuming: undefined });
    this.resuming?.cancel();
    this.resuming = new Resource("pad", load, { onload });
  }

  /** Keep new notes, or with null none. Nothing is kept until the rules have accepted it, and nothing over what another
   * tab has entered. @param {PadNotes | null} notes */
  async enter(notes) {
    this.isEntering = true;
    try {
      const pad = notes && (await requestPad(api, notes));
      if (storedNotes() !== this.seen) return notify(t("pad.other-tab"));
      store("pad", notes);
      Object.assign(this, { pad, notes, seen: storedNotes() });
    } finally {
      this.isEntering = false;
      this.resume();
    }
  }

  /** Take back the last die or the last entry. @param {PadNotes} notes */
  undo(notes) {
    const { entries, faces = [] } = notes;
    if (faces.length) return this.enter({ ...notes, faces: faces.slice(0, -1) });
    return this.enter({
      ...notes,
      entries: entries.slice(0, -1),
      faces: numbersOf(String(entries.at(-1))).slice(0, -1),
    });
  }

  /** Ask before the game is thrown away for a new one, and offer its record. @param {Pad} pad */
  askToRestart(pad) {
    const discard = h("button", { onclick: () => this.enter(null).then(closeSheet) }, t("pad.new"));
    openSheet("pad.new", () => [h("p", t("pad.discard")), recordLink(pad.download), discard]);
  }

  /** The next thing to ask about the real game, and the controls that answer it.
   * @param {PadNotes} notes @param {Pad} pad @param {string[]} names */
  question(notes, pad, names) {
    const { table, closed, seat, asked } = pad;
    const game = art[notes.game];
    const play = (/** @type {string} */ move) => this.enter({ ...notes, entries: [...notes.entries, move], faces: [] });
    const setFaces = (/** @type {number[]} */ faces) => this.enter({ ...notes, faces });
    if (seat === null)
      return { text: winnerText({ view: table, names }), controls: reviewButton("button.primary", pad) };
    if (seat < 0)
      return { text: t("pad.roll"), controls: game.chanceControls?.(asked, play, notes.faces ?? [], setFaces) };
    const key = closed ? "pad.card" : `${notes.game}.pad.${/** @type {Params} */ (asked).phase}`;
    return { text: t(key, { seat }, names), controls: game.controls(asked, play, Boolean(closed)) };
  }

  /** The text for the browser's tab while this screen is shown. */
  title() {
    return t("pad.title");
  }

  /** Draw this screen. */
  view() {
    const { notes, pad, resuming } = this;
    if (resuming && (resuming.error || !pad)) return loadingScreen(resuming);
    if (!notes || !pad) return this.setup.view((begun) => this.enter(begun));
    const { table, closed, seat } = pad;
    const { entries, faces = [] } = notes;
    const names = pad.names.map(isolated);
    const isJustOver = !closed && table.history.length - (table.last_round?.moves ?? -2) <= 1;
    const { text, controls } = this.question(notes, pad, names);
    const canUndo = entries.length + faces.length > 0 && !this.isBusy;
    return tableLayout({
      game: notes.game,
      felt: board(sceneOf(pad, names), 0),
      actions: [
        h(
          "div.stack",
          isJustOver && recap(table, names),
          h("h2.prompt", { role: "status" }, text),
          controlGroup(`pad ${entries.length}`, this.isBusy, controls),
        ),
        h(
          "div.row",
          h("button.link", { disabled: !canUndo, onclick: () => this.undo(notes) }, t("pad.undo")),
          h("button.link", { onclick: () => this.askToRestart(pad) }, t("pad.new")),
        ),
      ],
      aside: [
        h("h1", this.title()),
        seat !== null && reviewButton("button", pad),
        boardButton(pad.record, table.history.length),
        recordLink(pad.download),
        gameLog({ view: closed ? { ...table, history: closed.history } : table, names }),
      ],
    });
  }
}

/** Draw a button that opens the review of the finished rounds. @param {string} selector @param {Pad} pad */
const reviewButton = (selector, pad) =>
  h(selector, { onclick: () => openRecord(pad.record, "review") }, t("review.open"));

/** The scene with all that has been entered. @param {Pad} pad @param {string[]} names @returns {Scene} */
function sceneOf({ table, closed, cards, seat }, names) {
  const to_move = seat === null ? [] : [seat];
  if (closed) {
    const view = { ...revealedView(table, closed, false), to_move };
    return { view, names, peek: names.map((_, each) => cards[each] ?? null) };
  }
  const last = table.last_round;
  const reveal = last?.moves === table.history.length ? last : undefined;
  return { view: { ...table, to_move }, names, reveal, paid: Boolean(reveal) };
}
