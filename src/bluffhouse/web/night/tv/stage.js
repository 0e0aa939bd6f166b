// The table that a TV is showing, and the choice of which one that is.

import { Ending } from "../../play/ending.js";
import { Room } from "../../play/room.js";
import { seatStatus } from "../../play/seat-status.js";
import { speechBubble } from "../../play/talk.js";
import { board } from "../../table/board.js";
import { Connection } from "../../table/connection.js";
import { h, redraw } from "../../ui/dom.js";
import { messageText, t } from "../../ui/text.js";

const SHORTEST_STAY_MS = 25000; // At one table, so that people can follow what is going on there.
const ENDING_SHOWN_MS = 6000;
const ARRIVAL_MS = 15000; // How long phones may take to load a new game's table, before they are called offline.
const CHOICE_EVERY_MS = 1000;

/** One table on the TV. Its window is a watching one, so it has only what a spectator is sent. */
export class Stage {
  /** @type {Ending | undefined} */
  #ending;
  shownAt = performance.now();
  /** When the felt reached the end of the game, if it has. @type {number | undefined} */
  endedAt;

  /** @param {string} id @param {() => void} [onchange] */
  constructor(id, onchange) {
    this.room = new Room(id, () => {
      this.#followEnding();
      onchange?.();
    });
    setTimeout(redraw, ARRIVAL_MS + 100); // Just after the time for arriving is up, even if nobody has moved.
  }

  /** Begin the ending when the felt reaches the end of a game, and drop it with the next game. */
  #followEnding() {
    const { table } = this.room.playback;
    if (table?.status !== "over") [this.#ending, this.endedAt] = [undefined, undefined];
    else if (!this.#ending) [this.#ending, this.endedAt] = [new Ending(this.room, table), performance.now()];
  }

  /** Draw the felt, and under it how the last round went. */
  view() {
    const { room } = this;
    const { scene } = room;
    if (!scene) return h("div.play");
    const isArriving = scene.view.round <= 1 && performance.now() < this.shownAt + ARRIVAL_MS;
    const seat = (/** @type {number} */ each) => ({
      status: seatStatus(room, scene, each, isArriving),
      speech: speechBubble(room, scene, each),
    });
    const told = scene.reveal && !scene.paid ? undefined : (scene.reveal ?? scene.view.last_round);
    const story = told?.story.map((line) => messageText(line, scene.names)).join(" ");
    return h(
      `div.play.${scene.view.game.name}`,
      { key: room.id },
      h("div.table", this.#ending ? this.#ending.podium(scene, null) : board(scene, 0, { seat })),
      h("p.tv-story", story && !scene.reveal && [h("b", t("tv.last-round")), " "], story),
    );
  }
}

/** How worth watching a game is: the later, the closer its two leaders, and the more in the pot, the better.
 * @param {Table} table */
export function tension({ view: { round, points, pot } }) {
  const [first, second] = [...points].sort((a, b) => b - a);
  return (round * (1 + pot / (first + 1))) / (1 + (first - second) / (second + 1));
}

/** Follows all the tables of a heat, and keeps the tensest one on the stage. */
export class Director {
  /** By the id of each table. @type {Map<string, Connection>} */
  connections = new Map();
  /** @type {Stage | undefined} */
  stage;
  #timer = setInterval(() => this.#choose(), CHOICE_EVERY_MS);

  /** Follow these tables from now on, and no others. @param {string[]} ids */
  follow(ids) {
    for (const [id, connection] of this.connections) {
      if (ids.includes(id)) continue;
      connection.close();
      this.connections.delete(id);
    }
    for (const id of ids)
      if (!this.connections.has(id)) this.connections.set(id, new Connection(id, undefined, redraw));
  }

  /** Stop following any table. */
  close() {
    clearInterval(this.#timer);
    this.follow([]);
    this.stage?.room.close();
  }

  /** Whether the stage must stay where it is: it has only just come there, or a reveal or an ending is being shown. */
  get #isHeld() {
    if (!this.stage) return false;
    const { room, shownAt, endedAt } = this.stage;
    if (endedAt !== undefined) return performance.now() < endedAt + ENDING_SHOWN_MS;
    const isAboutToEnd = room.table?.status === "over";
    return isAboutToEnd || Boolean(room.scene?.reveal) || performance.now() < shownAt + SHORTEST_STAY_MS;
  }

  /** Put the tensest game in play on the stage, or clear the stage if there is none. */
  #choose() {
    if (this.#isHeld) return;
    const playing = [...this.connections].flatMap(([id, { table }]) =>
      table?.status === "playing" ? [{ id, tension: tension(table) }] : [],
    );
    const best = playing.sort((a, b) => b.tension - a.tension).at(0)?.id;
    if (best === this.stage?.room.id) return;
    this.stage?.room.close();
    this.stage = best ? new Stage(best) : undefined;
    redraw();
  }
}
