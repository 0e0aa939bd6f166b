// My connection to one table: the seats that this browser holds, and what it can do with them.

import { noteGame } from "../coach/progress.js";
import { api } from "../shared/api.js";
import { redraw } from "../shared/dom.js";
import { art } from "../shared/games.js";
import { keepTable, myTables, remember, tokensFor } from "../shared/memory.js";
import { nameOf, namesAt, playerOf } from "../shared/names.js";
import { explain, narrate, notify } from "../shared/overlays.js";
import { sound } from "../shared/sound.js";
import { t } from "../shared/text.js";
import { Line } from "./line.js";
import { resultsOf } from "./log.js";
import { Stage } from "./stage.js";
import { remarkText } from "./talk.js";

const DOUBLE_TAP = 300;
const FORCED = 700;

export class Room {
  /** One for each token. @type {Line[]} */
  mine = [];
  /** A spectator's, unless there is exactly one token. @type {Line | undefined} */
  #watching;
  /** The line that the stage was last given a table from. @type {Line | undefined} */
  #staged;
  /** On a shared device, whoever has lifted the cover. @type {Line | undefined} */
  uncovered;
  /** @type {Result[]} */
  results = [];
  /** When each remark arrived. @type {Map<number, number>} */
  heard = new Map();
  isMoving = false;
  /** When the present turn began. */
  turnAt = 0;
  #prompted = "";
  #game = -1;
  #controls = { name: "", since: 0 };
  /** @type {string | null} */
  invite = null;
  hasUnread = false;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.isGuided = Boolean(myTables()[id]?.guided);
    this.stage = new Stage(this.isGuided, () => this.#prompt());
    this.connect();
  }

  /** Open a line for each token that this browser has now. */
  connect() {
    const onchange = this.#changed.bind(this);
    for (const line of this.#lines()) line.close();
    this.mine = tokensFor(this.id).map((token) => new Line(this.id, token, onchange));
    this.#watching = this.mine.length === 1 ? undefined : new Line(this.id, undefined, onchange);
    this.uncovered = undefined;
  }

  close() {
    for (const line of this.#lines()) line.close();
    this.stage.close();
  }

  #lines() {
    return this.#watching ? [this.#watching, ...this.mine] : this.mine;
  }

  /** Those of my lines that have a seat, or may turn out to. The newest table says, since lines lag apart. */
  get #seated() {
    const [newest] = this.mine.flatMap((line) => line.table ?? []).sort((a, b) => b.version - a.version);
    return this.mine.filter(({ table }) => !table || newest.seats.includes(table.me));
  }

  /** The line that the table is drawn from, which on a shared device is a spectator's. */
  get shown() {
    return this.isShared ? this.#watching : (this.holder ?? this.#watching);
  }

  /** The table as it is now, which the stage may not have reached yet. */
  get table() {
    return /** @type {Table} */ (this.shown?.table ?? this.stage.table);
  }

  /** Whether this device is passed round. */
  get isShared() {
    return this.#seated.length > 1;
  }

  /** The line of whoever holds the device. */
  get holder() {
    return this.isShared ? this.uncovered : (this.#seated[0] ?? this.mine[0]);
  }

  /** In whose name this device talks, and changes the table. */
  get speaker() {
    return this.holder ?? this.#seated[0];
  }

  /** The first of my seats that owes a move, unless a stand-in plays it. */
  get asked() {
    const lines = this.uncovered ? [this.uncovered, ...this.mine] : this.mine;
    return lines.find(({ table }) => table?.legal_moves.length && !playerOf(table, table.me)?.stand_in);
  }

  /** @param {number | null} id */
  lineOf(id) {
    return this.mine.find((line) => line.table?.me === id);
  }

  /** What to draw: the stage's scene, with the holder's own secrets once it has caught up. */
  get scene() {
    const scene = /** @type {Scene} */ (this.stage.scene);
    const own = this.uncovered?.table;
    return own && this.stage.isCurrent ? { ...scene, view: own.view } : scene;
  }

  /** @param {string} method @param {string} path @param {Params} [body] @param {Line} [line] */
  async send(method, path, body, line = this.speaker) {
    const retries = path === "/moves" || path === "/me" ? 3 : 0;
    const answer = await api(method, `tables/${this.id}${path}`, { body, token: line.token, retries });
    if (answer.type === "table") line.accept(answer);
    return answer;
  }

  /** @param {Params} changes */
  change(changes) {
    return this.send("PATCH", "", changes);
  }

  /** Everyone on this device. @param {boolean} ready */
  async setReady(ready) {
    for (const line of this.mine) await this.send("PATCH", "/me", { ready }, line);
  }

  /** New controls ignore taps for a moment: those were meant for what stood there before. @param {string} controls */
  isLocked(controls) {
    if (controls !== this.#controls.name) {
      this.#controls = { name: controls, since: performance.now() };
      setTimeout(redraw, DOUBLE_TAP + 10);
    }
    return this.isMoving || performance.now() - this.#controls.since < DOUBLE_TAP;
  }

  /** @param {string} move */
  async play(move) {
    if (this.isMoving) return;
    this.isMoving = true;
    try {
      await this.send("POST", "/moves", { move, turn: this.holder?.table?.turn });
    } catch (error) {
      notify(explain(error, namesAt(this.table)));
    }
    this.isMoving = false;
    redraw();
  }

  /** @param {Line} line @param {Table} [table] */
  #changed(line, table) {
    // A private link may have been opened on a device that had the seat already.
    const isSpare = table && this.mine.some((other) => other !== line && other.table?.me === table.me);
    const isDismissed = table && table.me !== null && !playerOf(table, table.me);
    this.invite = table?.invite ?? (isDismissed && this.mine.length === 1 ? null : this.invite);
    if (isSpare || isDismissed || line.refusal?.code === "denied.token") {
      keepTable(this.id, { tokens: tokensFor(this.id).filter((token) => token !== line.token) });
      this.connect();
    } else if (this.shown?.table && (this.shown !== this.#staged || (table && line === this.shown))) {
      this.#staged = this.shown;
      this.#show(this.shown.table);
    } else if (table && this.stage.isCurrent) {
      this.#prompt();
    }
    if (!this.uncovered?.table?.legal_moves.length) this.uncovered = undefined;
    redraw();
  }

  /** @param {Table} table */
  #show(table) {
    if (table.turn !== this.stage.table?.turn) this.turnAt = table.at;
    this.#keepResults(table);
    this.#hear(table);
    this.stage.push(table);
  }

  /** A view has only the last round's result, so after a gap the earlier ones are fetched. @param {Table} table */
  #keepResults(table) {
    const last = table.view.last_round;
    if (table.games !== this.#game) this.results = [];
    this.#game = table.games;
    if (table.status === "over" && table.seat !== null) {
      remember(`played.${table.view.game.name}`, true);
      if (!myTables()[this.id]?.practice || table.games > 1)
        noteGame(this.id, table.games, table.seat, table.view.game.name);
    }
    const { results } = this;
    if (!last || results[last.round - 1]) return;
    const hasGap = results.length < last.round - 1;
    results[last.round - 1] = last;
    if (hasGap) {
      const replay = api("GET", `tables/${this.id}/replay?game=${table.games}`);
      replay.then((game) => Object.assign(results, resultsOf(game)) && redraw(), console.warn);
    }
  }

  /** @param {Table} table */
  #hear(table) {
    const isFirst = !this.stage.table;
    for (const remark of table.talk.filter(({ id }) => !this.heard.has(id))) {
      if (!isFirst && remark.text && !this.lineOf(remark.player)) this.hasUnread = true;
      this.heard.set(remark.id, isFirst ? -Infinity : table.at);
      if (!isFirst) narrate(`${nameOf(playerOf(table, remark.player))}: ${remarkText(remark, namesAt(table))}`);
    }
  }

  /** Tell the player that it is their turn, or make their move for them if they have no choice. */
  #prompt() {
    const line = this.asked;
    const table = line?.table;
    if (!table || this.#prompted === `${table.turn} ${table.me}`) return;
    this.#prompted = `${table.turn} ${table.me}`;
    if (table.legal_moves.length === 1) {
      const body = { move: table.legal_moves[0], turn: table.turn };
      setTimeout(() => this.send("POST", "/moves", body, line).catch(console.warn), FORCED);
    } else {
      const name = nameOf(playerOf(table, table.me));
      narrate(
        this.isShared
          ? t("cover.pass", { name })
          : `${t("table.your-turn")}: ${art[table.view.game.name].prompt(table.view)}`,
      );
      sound("turn");
    }
  }
}
