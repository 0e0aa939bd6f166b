// Shows a table's changes one at a time, at a pace that a newcomer can follow.

import { redraw } from "../shared/dom.js";
import { art } from "../shared/games.js";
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
    const isSameGame =
      this.table?.games === table.games && this.table.status === "playing" && table.status !== "waiting";
    const before = isSameGame ? this.table?.view : undefined;
    const fresh = before ? newMoves(before.history, view.history) : [];
    for (const played of fresh) narrate(moveLine(view.game.name, played, names));
    const hasRolled = fresh.some(([seat]) => seat < 0);
    if (fresh.length) sound(hasRolled ? "roll" : "move");

    const slowness = Math.min(1.4, 0.3 + 0.7 * table.pace);
    const reveal = view.last_round;
    let isWatched = false;
    if (before && reveal && reveal.round === before.round && reveal.round !== before.last_round?.round) {
      const { revealed, moment } = art[view.game.name];
      this.#show({ view: revealed(before, view, false), names, reveal });
      const turning = (TURN_CARDS + (hasRolled ? ROLL : 0)) * slowness;
      await this.#pause(turning);
      const paid = { view: revealed(before, view, true), names, reveal, paid: true };
      this.#show(paid);
      if (moment(paid)) sound("moment");
      for (const line of reveal.story) narrate(tell(line, names));
      isWatched = await this.#pause(this.waitsForTap ? 1e8 : 1000 * table.reveal_seconds - turning);
    }
    if (before && view.is_over) narrate(verdict(view, names));
    if (!before) this.scene = undefined;
    if (!before || reveal?.round !== before.last_round?.round) this.missedReveal = !isWatched;
    this.table = table;
    this.#show({ view, names });
    if (!this.#isClosed) this.onshow();
    if (fresh.length) await this.#pause((hasRolled ? ROLL : MOVE) * slowness);
  }

  /** @param {Scene} scene */
  #show(scene) {
    if (this.scene) moveChips(this.scene.view, scene.view);
    this.scene = scene;
    redraw();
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

/** Simultaneous moves are listed in seat order, so a new one need not be the last.
 * @param {Played[]} before @param {Played[]} after */
function newMoves(before, after) {
  let known = 0;
  return after.filter(([seat, move]) => {
    const isKnown = before[known]?.[0] === seat && before[known][1].split(" ")[0] === move.split(" ")[0];
    if (isKnown) known += 1;
    return !isKnown;
  });
}
