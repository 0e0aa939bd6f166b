// My connection to one table: the seats that this browser holds, and what it can do with them.

import { announce } from "../me/turns.js";
import { Line } from "../table/connection.js";
import { resultsOf } from "../table/log.js";
import { Playback, tableAt } from "../table/playback.js";
import { api, Refused } from "../ui/api.js";
import { redraw } from "../ui/dom.js";
import { art } from "../ui/games.js";
import { nameOf, namesAt, playerOf } from "../ui/names.js";
import { closeSheet, narrate, notify, refusalText } from "../ui/overlays.js";
import { Queue } from "../ui/queue.js";
import { sound, TUNES } from "../ui/sound.js";
import { keepTable, myTables, store, tokensFor } from "../ui/storage.js";
import { t } from "../ui/text.js";
import { remarkText } from "./talk.js";

const FORCED = 300;

/** A move that another tab or a stand-in has made first is no failure. @param {unknown} error */
function unlessOvertaken(error) {
  if (!(error instanceof Refused && error.status === 409)) throw error;
}

export class Room {
  /** One for each token, the refused ones too. @type {Line[]} */
  #lines = [];
  /** A spectator's, unless the device has one owner. @type {Line | undefined} */
  #watching;
  /** The line that the stage was last given a table from. @type {Line | undefined} */
  #staged;
  /** On a shared device, whoever has lifted the cover. @type {Line | undefined} */
  uncovered;
  /** The latest decision for which I read a hint. @type {Table["turn"] | undefined} */
  hintedTurn;
  /** A seat has just left this device, which may still be in its owner's hand. */
  #isLeftBehind = false;
  #changes = new Queue();
  /** @type {Result[]} */
  results = [];
  /** When each remark arrived. @type {Map<number, number>} */
  heard = new Map();
  isMoving = false;
  /** When the present turn began. */
  turnAt = 0;
  #prompted = "";
  #game = -1;
  /** @type {string | null} */
  invite = null;
  hasUnread = false;
  /** The moves that I have chosen before my turn, of which the first legal one is made, and their round.
   * @type {{ key: string, moves: string[], round: number } | undefined} */
  ahead;
  /** The last round, while it is shown again. @type {Playback | undefined} */
  encore;
  /** Of the last finished game. @type {import("../learn/reads.js").Reads | undefined} */
  reads;
  /** @type {import("../me/results.js").LatestResult | undefined} */
  result;

  /** @param {string} id @param {boolean} onlyWatches whatever tokens the browser has */
  constructor(id, onlyWatches) {
    this.id = id;
    this.onlyWatches = onlyWatches;
    this.isGuided = !onlyWatches && Boolean(myTables()[id]?.guided);
    this.stage = new Playback(
      this.isGuided,
      () => this.#prompt(),
      (table) => this.#timeToSpare(table),
    );
    this.connect();
  }

  /** Keep a line for each token that this browser has now. */
  connect() {
    const open = (/** @type {string | undefined} */ token) => new Line(this.id, token, this.#changed.bind(this));
    const tokens = this.onlyWatches ? [] : tokensFor(this.id);
    for (const line of this.#lines.filter(({ token }) => !tokens.includes(String(token)))) {
      line.close();
      this.#isLeftBehind ||= !this.mine.some(
        (other) => other !== line && line.table && other.table?.me === line.table.me,
      );
    }
    this.#lines = tokens.map((token) => this.#lines.find((line) => line.token === token) ?? open(token));
    if (this.mine.length !== 1 || this.isShared) this.#watching ??= open(undefined);
    else this.#watching = this.#watching?.close() ?? undefined;
  }

  close() {
    for (const line of [this.#watching, ...this.#lines]) line?.close();
    this.stage.close();
    this.encore?.close();
  }

  get mine() {
    return this.#lines.filter((line) => !line.refusal);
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
    return this.#seated.length > (this.#isLeftBehind ? 0 : 1);
  }

  /** The line of whoever holds the device. */
  get holder() {
    return this.isShared ? this.uncovered : (this.#seated[0] ?? this.mine[0]);
  }

  /** In whose name this device talks, and changes the table. */
  get speaker() {
    return this.holder ?? this.#seated[0];
  }

  /** Whom this device asks for a move: the one who holds it, or whose clock runs, or else the next from the leader. */
  get asked() {
    const rank = (/** @type {Line} */ line) => {
      const { seat, leader, points } = /** @type {Table} */ (line.table).view;
      if (line === this.uncovered) return -2;
      return this.playerOn(line)?.seconds_left === null ? (Number(seat) - leader + points.length) % points.length : -1;
    };
    const owing = this.mine.filter((line) => line.table?.legal_moves.length && !this.playerOn(line)?.stand_in);
    return owing.sort((a, b) => rank(a) - rank(b)).at(0);
  }

  /** Whether I may move, even if the stage is still showing what came before. Only a guided game holds a move up. */
  get isMyTurn() {
    const { asked } = this;
    return Boolean(asked) && (!this.isGuided || this.#isStaged(asked?.table));
  }

  /** Others' moves in its turn may still be to show. @param {Table | undefined} table */
  #isStaged(table) {
    return table?.turn === this.stage.table?.turn && !this.stage.scene?.reveal;
  }

  /** @param {Line | undefined} line */
  playerOn(line) {
    return line?.table && playerOf(line.table, line.table.me);
  }

  /** @param {number | null} id */
  lineOf(id) {
    return this.mine.find((line) => line.table?.me === id);
  }

  /** What to draw: the stage's scene, with the holder's own secrets once it has caught up. */
  get scene() {
    if (this.encore?.scene) return this.encore.scene;
    const scene = /** @type {Scene} */ (this.stage.scene);
    const own = this.uncovered?.table;
    return own && this.#isStaged(own) ? { ...scene, view: own.view } : scene;
  }

  async showLastRound() {
    /** @type {Replay} */
    const replay = await api("GET", `tables/${this.id}/replay?game=${this.table.games}`);
    const step = replay.events.findLastIndex((events) => events.some(({ kind }) => kind === "cards-shown"));
    if (step < 0) return;
    const [before, after] = [tableAt(replay, step - 1), tableAt(replay, step)];
    this.encore?.close();
    this.encore = new Playback(true, () => this.encore?.table === after && this.#endEncore());
    for (const table of [before, after]) this.encore.push(table);
  }

  #endEncore() {
    this.encore?.close();
    this.encore = undefined;
    redraw();
  }

  #catchUp() {
    this.#endEncore();
    this.stage.catchUp();
  }

  /** @param {Line} line */
  uncover(line) {
    this.#catchUp();
    this.#isLeftBehind = false;
    this.uncovered = this.isShared ? line : undefined;
    this.#changed(line);
  }

  cover() {
    if (this.uncovered) closeSheet(); // It may hold a hint.
    this.uncovered = undefined;
  }

  /** @param {string} method @param {string} path @param {Params} [body] @param {Line} [line] */
  async send(method, path, body, line = this.speaker) {
    const answer = await api(method, `tables/${this.id}${path}`, { body, token: line.token });
    if (answer.type === "table") line.accept(answer);
    return answer;
  }

  /**
   * Changes take turns. One that builds on the table is made again if somebody else's came between.
   * @param {Params | ((table: Table) => Params)} changes
   * @returns {Promise<Table>}
   */
  change(changes) {
    return this.#changes.add(async () => {
      if (typeof changes !== "function") return this.send("PATCH", "", changes);
      for (let table = this.speaker.table ?? this.table; ; table = await this.send("GET", "")) {
        const body = { ...changes(table), version: table.version };
        try {
          return await this.send("PATCH", "", body);
        } catch (error) {
          if (!(error instanceof Refused && error.reason.code === "denied.stale")) throw error;
        }
      }
    });
  }

  /** A change that may start the game, and so waits until the edits are in. @param {() => Promise<unknown>} work */
  conclude(work) {
    return this.#changes.conclude(work);
  }

  /** Everyone on this device. @param {boolean} ready */
  setReady(ready) {
    return this.conclude(async () => {
      for (const line of this.mine) await this.send("PATCH", "/me", { ready }, line);
    });
  }

  /** @param {string} move */
  async play(move) {
    if (this.isMoving) return;
    this.isMoving = true;
    this.#catchUp();
    const table = this.holder?.table;
    try {
      await this.send("POST", "/moves", { move, turn: table?.turn, hinted: table?.turn === this.hintedTurn });
    } catch (error) {
      notify(refusalText(error, namesAt(this.table)));
    }
    this.isMoving = false;
    redraw();
  }

  /** @param {Line} line @param {Table} [table] */
  #changed(line, table) {
    if (line.table && !art[line.table.view.game.name]) return redraw(); // The screen says that its board is missing.
    this.invite = table?.invite ?? this.invite;
    this.#tendLines(line, table);
    if (this.uncovered !== this.asked) this.cover();
    if (this.shown?.table && (this.shown !== this.#staged || (table && line === this.shown))) {
      this.#staged = this.shown;
      this.#show(this.shown.table);
    }
    if (this.isMyTurn) this.#prompt();
    redraw();
  }

  /** A token is dropped once its seat has moved. That of a dismissed player is kept, since they may be brought back.
   * @param {Line} line @param {Table} [table] */
  #tendLines(line, table) {
    // A private link may have been opened on a device that had the seat already.
    const isSpare = table && this.mine.some((other) => other !== line && other.table?.me === table.me);
    if (line.refusal?.params.dismissed) {
      if (line.table) notify(t("lobby.dismissed", { name: nameOf(this.playerOn(line)) }));
    } else if ((isSpare && line.token) || line.refusal?.code === "denied.token") {
      keepTable(this.id, { tokens: tokensFor(this.id).filter((token) => token !== line.token) });
    }
    if (table && table.players.length > (this.stage.table?.players.length ?? Infinity)) {
      this.#lines = this.mine;
    }
    if (this.table?.status !== "playing" && this.table) this.#isLeftBehind = false;
    if (!this.mine.length) this.invite = null;
    this.connect();
  }

  /** How many milliseconds the stage may take, before a clock of mine runs. @param {Table} table */
  #timeToSpare(table) {
    const spare = table.players
      .filter(({ id, seconds_left }) => seconds_left !== null && this.lineOf(id))
      .map(({ seconds_left, hurried }) => (hurried ? 0 : 1000 * (Number(seconds_left) - 0.5 - Number(table.clock))));
    return Math.min(...spare) - (performance.now() - table.at);
  }

  /** @param {Table} table */
  #show(table) {
    if (table.turn !== this.stage.table?.turn) this.turnAt = table.at;
    const isHurried = (/** @type {Table | undefined} */ at) =>
      at?.players.some(({ id, hurried }) => hurried && this.lineOf(id));
    if (isHurried(table) && !isHurried(this.stage.table)) sound(TUNES.turn);
    this.#keepResults(table);
    this.#hear(table);
    this.stage.push(table);
  }

  /** A view has only the last round's result, so after a gap the earlier ones are fetched. @param {Table} table */
  #keepResults(table) {
    const last = table.view.last_round;
    if (table.games !== this.#game) Object.assign(this, { results: [], ahead: undefined });
    this.#game = table.games;
    if (table.status === "over" && table.seat !== null) store(`played.${table.view.game.name}`, true);
    const { results } = this;
    if (!last || results.some(({ round }) => round === last.round)) return;
    const hasGap = (results.at(-1)?.round ?? 0) < last.round - 1;
    results.push(last);
    if (hasGap) {
      const replay = api("GET", `tables/${this.id}/replay?game=${table.games}`);
      replay.then((game) => {
        const missed = resultsOf(game).filter(({ round }) => !results.some((each) => each.round === round));
        results.push(...missed);
        results.sort((a, b) => a.round - b.round);
        redraw();
      });
    }
  }

  /** @param {Table} table */
  #hear(table) {
    const isFirst = !this.stage.table;
    for (const remark of table.talk.filter(({ id }) => !this.heard.has(id))) {
      if (!isFirst && remark.text && !this.lineOf(remark.player)) this.hasUnread = true;
      this.heard.set(remark.id, isFirst ? -Infinity : table.at);
      if (!isFirst) narrate(`${nameOf(playerOf(table, remark.player))}: ${remarkText(remark, table)}`);
    }
  }

  /** Tell the player that it is their turn, or make their move for them if they have made their choice or have none. */
  #prompt() {
    const line = this.asked;
    const table = line?.table;
    if (!table || !this.isMyTurn || this.#prompted === `${table.turn} ${table.me}`) return;
    this.#prompted = `${table.turn} ${table.me}`;
    const { ahead } = this;
    const chosen = ahead?.round === table.view.round && ahead.moves.find((move) => table.legal_moves.includes(move));
    this.ahead = undefined;
    if (chosen) {
      this.play(chosen);
    } else if (table.legal_moves.length === 1) {
      const body = { move: table.legal_moves[0], turn: table.turn };
      setTimeout(() => this.send("POST", "/moves", body, line).catch(unlessOvertaken), FORCED);
    } else {
      const name = nameOf(playerOf(table, table.me));
      narrate(
        this.isShared
          ? t("cover.pass", { name })
          : `${t("table.your-turn")}: ${art[table.view.game.name].prompt(table.view)}`,
      );
      sound(TUNES.turn);
      const others = table.players.filter(({ id, bot }) => !bot && !this.lineOf(id));
      if (others.length) announce(this.id, table.view.game.name, others.map(nameOf));
    }
  }
}
