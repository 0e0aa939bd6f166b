// Shows a table's changes one at a time, at a pace that a newcomer can follow.

import { redraw } from "../shared/dom.js";
import { momentOf, revealed } from "../shared/games.js";
import { namesAt } from "../shared/names.js";
import { narrate } from "../shared/overlays.js";
import { sound } from "../shared/sound.js";
import { tell } from "../shared/text.js";
import { verdict } from "./ending.js";
import { moveLine } from "./log.js";
import { moveChips } from "./motion.js";

// Milliseconds at the normal pace.
const MOVE = 450;
const ROLL = 1100;
const TURN_CARDS = 1300;

export class Stage {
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

  /**
   * @param {boolean} waitsForTap whether a reveal stays until the player moves on
   * @param {() => void} onshow
   * @param {(table: Table) => number} timeToSpare for how many milliseconds more the stage may lag behind a table
   */
  constructor(waitsForTap, onshow, timeToSpare) {
    this.waitsForTap = waitsForTap;
    this.onshow = onshow;
    this.timeToSpare = timeToSpare;
  }

  get isCurrent() {
    return !this.#queue.length && !this.scene?.reveal;
  }

  /** @param {Table} table */
  async push(table) {
    this.#queue.push(table);
    this.#newest = table;
    this.#rewind();
    if (this.#isPlaying) return;
    this.#isPlaying = true;
    for (let next = this.#queue.shift(); next && !this.#isClosed; next = this.#queue.shift()) await this.#play(next);
    this.#isPlaying = false;
  }

  close() {
    this.#isClosed = true;
  }

  /** @param {Table} table */
  async #play(table) {
    const { view } = table;
    const names = namesAt(table);
    const before = this.table?.games === table.games && table.status !== "waiting" ? this.table.view : undefined;
    // A frame tells of the latest few moves. After a longer gap, the table is simply shown as it is.
    const count = before ? view.history.length - before.history.length : Infinity;
    /** @type {GameEvent[]} */
    let events = count > table.events.length ? [] : table.events.slice(table.events.length - count).flat();
    const slowness = Math.min(1.4, 0.3 + 0.7 * table.pace);
    const shownAt = events.findLastIndex(({ kind }) => kind === "cards-shown");
    const reveal = view.last_round;
    if (count > table.events.length || shownAt >= 0) this.missedReveal = true;

    if (before && reveal && shownAt >= 0 && reveal.round === before.round) {
      const endsAt = events.findIndex(
        ({ kind }, at) => at > shownAt && ["round-began", "game-ended", "moved"].includes(kind),
      );
      const paidAt = endsAt < 0 ? events.length : endsAt;
      const hasRolled = this.#show({ view: revealed(before, view, false), names, reveal }, events.slice(0, shownAt));
      const turning = (TURN_CARDS + (hasRolled ? ROLL : 0)) * slowness;
      await this.#pause(turning);
      this.#show({ view: revealed(before, view, true), names, reveal, paid: true }, events.slice(shownAt, paidAt));
      this.missedReveal = !(await this.#pause(this.waitsForTap ? 1e8 : 1000 * table.reveal_seconds - turning));
      events = events.slice(paidAt);
    }
    this.table = table;
    const hasRolled = this.#show({ view, names, moment: count ? undefined : this.scene?.moment }, events);
    if (!this.#isClosed) this.onshow();
    if (count > 0 && count <= table.events.length) await this.#pause((hasRolled ? ROLL : MOVE) * slowness);
  }

  /** Show a scene, and tell what has led to it. @param {Scene} scene @param {GameEvent[]} events
   * @returns {boolean} whether chance has moved */
  #show(scene, events) {
    const { view, names, reveal = view.last_round } = scene;
    const moment = momentOf(view.game.name, events);
    const moves = events.filter(({ kind }) => kind === "moved");
    const hasRolled = moves.some(({ seat }) => seat === -1);
    for (const event of events) {
      if (event.move) narrate(moveLine(view.game.name, [Number(event.seat), event.move], names));
      if (event.changes) moveChips(event.changes, String(event.via));
      if (event.kind === "cards-shown") for (const line of reveal?.story ?? []) narrate(tell(line, names));
      if (event.kind === "game-ended") narrate(verdict(view, names));
    }
    if (moment || moves.length) sound(moment ? "moment" : hasRolled ? "roll" : "move");
    this.scene = { ...scene, moment: moment ?? scene.moment };
    redraw();
    return hasRolled;
  }

  /** @param {number} milliseconds @returns {Promise<boolean>} false if it had to be cut short */
  async #pause(milliseconds) {
    if (document.hidden) return false;
    const end = performance.now() + milliseconds * (this.#queue.length > 8 ? 0.3 : 1);
    let timer = 0;
    const isWhole = await new Promise((resolve) => {
      this.proceed = () => resolve(true);
      this.#rewind = () => {
        const newest = /** @type {Table} */ (this.#newest);
        const [left, spare] = [end - performance.now(), newest.skip ? 0 : this.timeToSpare(newest)];
        clearTimeout(timer);
        if (spare > 0) timer = setTimeout(resolve, Math.min(left, spare), left <= spare);
        else resolve(false);
      };
      this.#rewind();
    });
    clearTimeout(timer);
    return isWhole;
  }
}
