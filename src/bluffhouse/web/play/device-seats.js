// The seats that this window holds at one table, with a connection for each, and whose cards it may show.

import { dropSeat, isSharedAt, noteSeatedPeople, onSeatsChanged, tokensFor } from "../me/seats.js";
import { Connection } from "../table/connection.js";
import { nameOf, playerOf } from "../ui/names.js";
import { notify } from "../ui/notices.js";
import { closeSheet } from "../ui/overlays.js";
import { t } from "../ui/text.js";

/** This window's connections to a table. On a shared device it shows a spectator's, unless someone lifts the cover. */
export class DeviceSeats {
  /** On a shared device, the connection of whoever has lifted the cover. @type {Connection | undefined} */
  uncovered;
  /** One for each token, the refused ones too. @type {Connection[]} */
  #connections = [];
  /** It is open unless the device has one owner. @type {Connection | undefined} */
  #spectator;
  /** How many players the table had in the last frame. */
  #playerCount = Infinity;
  #listening = new AbortController();

  /** @param {string} id @param {(connection?: Connection, table?: Table) => void} onchange gets a table that is new */
  constructor(id, onchange) {
    this.id = id;
    this.onchange = onchange;
    onSeatsChanged(() => this.#changed(), this.#listening.signal);
    this.#matchTokens();
  }

  /** Close every connection. */
  close() {
    this.#listening.abort();
    for (const connection of [this.#spectator, ...this.#connections]) connection?.close();
  }

  /** The connections of the people on this device, with or without a seat. */
  get mine() {
    return this.#connections.filter((connection) => !connection.refusal);
  }

  /** The newest frame that any of my connections has. They lag apart. */
  get #newestTable() {
    return this.mine.flatMap(({ table }) => table ?? []).sort((a, b) => b.version - a.version)[0];
  }

  /** Those of my connections that have a seat, or may turn out to. */
  get #seated() {
    return this.mine.filter(({ table }) => !table || this.#newestTable.seats.includes(table.me));
  }

  /** Whether this device is passed round. Until each token's seat is known, two tokens count as that. */
  get isShared() {
    return isSharedAt(this.id) || this.#seated.length > 1;
  }

  /** The connection of whoever holds the device now. While it is shared and covered, there is none. */
  get holder() {
    return this.isShared ? this.uncovered : (this.#seated[0] ?? this.mine[0]);
  }

  /** The connection that the table is drawn from, which on a shared device is a spectator's. */
  get shown() {
    return this.isShared ? this.#spectator : (this.holder ?? this.#spectator);
  }

  /** The connection in whose name this device talks, and changes the table. */
  get speaker() {
    return this.holder ?? this.#seated[0] ?? this.mine[0];
  }

  /** The connection of the person whom this device asks for a move now, if any of them owes one. */
  get asked() {
    const owing = this.mine.filter((each) => each.table?.legal_moves.length && !this.playerOn(each)?.stand_in);
    return owing.sort((a, b) => this.#placeInQueue(a) - this.#placeInQueue(b)).at(0);
  }

  /** How soon a shared device asks a person, the lowest first: its holder, then anyone whom the table has hurried, then
   * anyone whose clock runs, and then clockwise from the leader. @param {Connection} connection */
  #placeInQueue(connection) {
    const { seat, leader, points } = /** @type {Table} */ (connection.table).view;
    const player = this.playerOn(connection);
    if (connection === this.uncovered) return -3;
    if (player?.hurried) return -2;
    if (player?.seconds_left !== null) return -1;
    return (Number(seat) - leader + points.length) % points.length;
  }

  /** The player whose token a connection has. @param {Connection | undefined} connection */
  playerOn(connection) {
    return connection?.table && playerOf(connection.table, connection.table.me);
  }

  /** The connection of a player, if they are on this device. @param {number | null | undefined} id */
  connectionOf(id) {
    return this.mine.find(({ table }) => table && table.me === id);
  }

  /** Lift the cover of a shared device for one person. @param {Connection} connection */
  uncover(connection) {
    this.uncovered = connection;
    this.#changed();
  }

  /** Put the cover of a shared device back. */
  cover() {
    if (!this.uncovered) return;
    this.uncovered = undefined;
    closeSheet(); // It may hold a hint, or a private link.
    this.#changed();
  }

  /** Bring the connections in line with the news, and pass it on. @param {Connection} [connection] @param {Table} [table] */
  #changed(connection, table) {
    if (connection) this.#dropUnlessNeeded(connection, table);
    if (table) this.#noteWhoIsThere(table);
    this.#matchTokens();
    if (this.uncovered !== this.asked || !this.isShared) this.cover();
    this.onchange(connection, table);
  }

  /** Forget a token whose seat has moved, or that is a second one for a seat. That of a removed person is kept, since
   * they may be brought back. @param {Connection} connection @param {Table} [table] */
  #dropUnlessNeeded(connection, table) {
    const { refusal, token } = connection;
    // A private link may have been opened on a device that had the seat already.
    const isSpare = table && token && this.mine.some((other) => other !== connection && other.table?.me === table.me);
    if (refusal?.params.dismissed) {
      if (connection.table) notify(t("lobby.dismissed", { name: nameOf(this.playerOn(connection)) }));
    } else if (isSpare || refusal?.code === "denied.token") {
      dropSeat(this.id, token);
    }
  }

  /** Record which of this device's people are seated, and try the refused tokens again if someone has come back.
   * @param {Table} table */
  #noteWhoIsThere(table) {
    if (table.players.length > this.#playerCount) this.#connections = this.mine;
    this.#playerCount = table.players.length;
    const newest = this.#newestTable;
    if (!newest) return;
    const seated = this.#seated.flatMap((each) => each.table?.me ?? []);
    noteSeatedPeople(
      this.id,
      seated,
      newest.players.map(({ id }) => id),
    );
  }

  /** Keep one connection open for each token that this window has now, and a spectator's if that is needed. */
  #matchTokens() {
    const open = (/** @type {string | undefined} */ token) => new Connection(this.id, token, this.#changed.bind(this));
    const tokens = tokensFor(this.id);
    for (const each of this.#connections) if (!tokens.includes(String(each.token))) each.close();
    this.#connections = tokens.map((token) => this.#connections.find((each) => each.token === token) ?? open(token));
    if (this.mine.length !== 1 || this.isShared) {
      this.#spectator ??= open(undefined);
    } else {
      this.#spectator?.close();
      this.#spectator = undefined;
    }
  }
}
