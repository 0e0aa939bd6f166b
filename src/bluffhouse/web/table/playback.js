// Shows a table's changes one at a time. It holds up no move: whoever makes one skips what is left to show.

import { redraw } from "../ui/dom.js";
import { art, momentOf, PACE, revealed } from "../ui/games.js";
import { facesAt, namesAt } from "../ui/names.js";
import { narrate } from "../ui/overlays.js";
import { sound, TUNES, turning } from "../ui/sound.js";
import { messageText, t } from "../ui/text.js";
import { moveLine, verdict } from "./log.js";
import { moveChips } from "./motion.js";

// Milliseconds at the normal pace.
const MOVE = 220;
const ROLL = 650;
const BEAT = 400;

export class Playback {
  /** @type {Table | undefined} */
  table;
  /** @type {Scene | undefined} */
  scene;
  /** @type {Table[]} */
  #queue = [];
  missedReveal = false;
  #isPlaying = false;
  #isClosed = false;
  /** Ends the present pause. */
  proceed = () => {};
  /** Sets the present pause's timer, by what is known now. */
  #rewind = () => {};
  /** @type {Table | undefined} */
  #newest;
  /** Up to this one, nothing is lingered on. @type {Table | undefined} */
  #rushTo;

  /**
   * @param {boolean} waitsForTap whether a reveal stays until the player moves on
   * @param {() => void} [onshow]
   * @param {(table: Table) => number} [timeToSpare] for how many milliseconds more the stage may lag behind a table
   */
  constructor(waitsForTap, onshow = () => {}, timeToSpare = () => Infinity) {
    this.waitsForTap = waitsForTap;
    this.onshow = onshow;
    this.timeToSpare = timeToSpare;
  }

  get isCurrent() {
    return !this.#queue.length && !this.scene?.reveal;
  }

  get #isRushing() {
    return Boolean(this.#rushTo || this.#newest?.skip || this.#isClosed || document.hidden);
  }

  /** @param {Table} table */
  async push(table) {
    this.#queue.push(table);
    this.#newest = table;
    this.#rewind();
    if (this.#isPlaying) return;
    this.#isPlaying = true;
    for (let next = this.#queue.shift(); next && !this.#isClosed; next = this.#queue.shift()) {
      await this.#play(next);
      if (next === this.#rushTo) this.#rushTo = undefined;
    }
    this.#isPlaying = false;
  }

  /** Skip all that has come so far. */
  catchUp() {
    if (this.#isPlaying) this.#rushTo = this.#newest;
    this.proceed();
  }

  close() {
    this.#isClosed = true;
    this.proceed();
  }

  /** @param {Table} table */
  async #play(table) {
    const { view } = table;
    const faces = facesAt(table);
    const names = namesAt(table).map((name, seat) => (faces[seat].resigned ? t("resign.stand-in", { name }) : name));
    const cast = { names, faces };
    const before = this.table?.games === table.games && table.status !== "waiting" ? this.table.view : undefined;
    // A frame tells of the latest few moves. After a longer gap, the table is simply shown as it is.
    const count = before ? view.history.length - before.history.length : Infinity;
    /** @type {GameEvent[]} */
    let events = count > table.events.length ? [] : table.events.slice(table.events.length - count).flat();
    const slowness = Math.min(1.4, 0.3 + (0.7 * table.pace) / PACE);
    const shownAt = events.findLastIndex(({ kind }) => kind === "cards-shown");
    const reveal = view.last_round;
    if (count > table.events.length || shownAt >= 0) this.missedReveal = true;

    if (before && reveal && shownAt >= 0 && reveal.round === before.round) {
      const endsAt = events.findIndex(
        ({ kind }, at) => at > shownAt && ["round-began", "game-ended", "moved"].includes(kind),
      );
      const paidAt = endsAt < 0 ? events.length : endsAt;
      const unpaid = { view: revealed(before, view, false), ...cast, reveal };
      const began = performance.now();
      const hasRolled = this.#show({ ...unpaid, beat: 0 }, events.slice(0, shownAt));
      let isWatched = (await this.#pause((hasRolled ? ROLL : MOVE) * slowness)) === "whole";
      for (let beat = 1; isWatched && beat <= (art[view.game.name].beats?.(reveal) ?? 1); beat++) {
        this.#show({ ...unpaid, beat, moment: this.scene?.moment }, []);
        sound(turning(beat));
        isWatched = (await this.#pause(BEAT * slowness)) === "whole";
      }
      this.#show({ view: revealed(before, view, true), ...cast, reveal, paid: true }, events.slice(shownAt, paidAt));
      const left = this.waitsForTap ? 1e8 : 1000 * table.reveal_seconds - (performance.now() - began);
      this.missedReveal = (await this.#pause(left)) === "cut";
      events = events.slice(paidAt);
    }
    this.table = table;
    const hasRolled = this.#show({ view, ...cast, moment: count ? undefined : this.scene?.moment }, events);
    if (!this.#isClosed) this.onshow();
    if (count > 0 && count <= table.events.length) await this.#pause((hasRolled ? ROLL : MOVE) * slowness);
  }

  /** Show a scene, and tell what has led to it. @param {Scene} scene @param {GameEvent[]} events
   * @returns {boolean} whether chance has moved */
  #show(scene, events) {
    if (this.#isClosed) return false;
    const { view, names, reveal = view.last_round } = scene;
    const moment = momentOf(view.game.name, events);
    const moves = events.filter(({ kind }) => kind === "moved");
    const hasRolled = moves.some(({ seat }) => seat === -1);
    for (const event of events) {
      if (event.move) narrate(moveLine(view.game.name, [Number(event.seat), event.move], names));
      if (event.changes && !this.#isRushing) moveChips(event.changes, String(event.via));
      if (event.kind === "cards-shown") for (const line of reveal?.story ?? []) narrate(messageText(line, names));
      if (event.kind === "game-ended") narrate(verdict(view, names));
    }
    const own = events.map(({ kind }) => art[view.game.name].tunes?.[kind]).findLast(Boolean);
    const tune = own ?? (scene.paid ? TUNES.paid : hasRolled ? TUNES.roll : moves.length > 0 && TUNES.move);
    if (tune && !this.#isRushing) sound(tune);
    this.scene = { ...scene, moment: moment ?? scene.moment };
    redraw();
    return hasRolled;
  }

  /** @param {number} milliseconds @returns {Promise<"whole" | "tapped" | "cut">} */
  async #pause(milliseconds) {
    if (this.#isRushing) return "cut";
    const end = performance.now() + milliseconds * (this.#queue.length > 12 ? 0.3 : 1);
    let timer = 0;
    const how = await new Promise((resolve) => {
      this.proceed = () => resolve("tapped");
      this.#rewind = () => {
        const spare = this.#isRushing ? 0 : this.timeToSpare(/** @type {Table} */ (this.#newest));
        const left = end - performance.now();
        clearTimeout(timer);
        if (spare > 0) timer = setTimeout(resolve, Math.min(left, spare), left <= spare ? "whole" : "cut");
        else resolve("cut");
      };
      this.#rewind();
    });
    clearTimeout(timer);
    return how;
  }
}

/** A replay after so many moves, in the form that a stage shows. @param {Replay} replay @param {number} step */
export function tableAt({ steps, history, events, players }, step) {
  const view = { ...steps[step], history: history.slice(0, step) };
  const seats = [...view.points.keys()];
  const seated = seats.map((id) => ({ ...players[id], id }));
  return /** @type {Table} */ ({ view, events: [events[step]], seats, players: seated, games: 1, pace: PACE });
}
