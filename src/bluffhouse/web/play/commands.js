// What this device tells a table to do.

import { api, Refused } from "../ui/api.js";
import { Queue } from "../ui/queue.js";

/** The requests that change one table. Changes to its setup take turns, so that each builds on the last. */
export class Commands {
  #changes = new Queue();

  /** @param {DeviceSeats} seats */
  constructor(seats) {
    this.seats = seats;
  }

  /** Send a request about the table with one person's token, and take in the table that it answers with.
   * @param {string} method @param {string} path after the table's own @param {Params} [body] @param {Connection} [sender] */
  async send(method, path, body, sender = this.seats.speaker) {
    const answer = await api(method, `tables/${this.seats.id}${path}`, { body, token: sender.token });
    if (answer.type === "table") sender.accept(answer);
    return answer;
  }

  /** Set some of the table's settings, after any earlier changes. @param {Params} settings @returns {Promise<Table>} */
  change(settings) {
    return this.#changes.add(() => this.send("PATCH", "", settings));
  }

  /** Make a change that is worked out from the table, after any earlier changes. If somebody else's comes between, it is
   * worked out afresh. @param {(table: Table) => Params} changesFor @returns {Promise<Table>} */
  changeFrom(changesFor) {
    /** @param {Table} table @returns {Promise<Table>} */
    const apply = async (table) => {
      const body = { ...changesFor(table), version: table.version };
      try {
        return await this.send("PATCH", "", body);
      } catch (error) {
        if (!(error instanceof Refused && error.reason.code === "denied.stale")) throw error;
        return apply(await this.send("GET", ""));
      }
    };
    return this.#changes.add(async () => apply(this.seats.speaker.table ?? (await this.send("GET", ""))));
  }

  /** Say that everyone on this device is ready, or not. That may start the game, so it waits for earlier changes, and is
   * dropped if one of those is refused. @param {boolean} ready */
  setReady(ready) {
    return this.#changes.addUnlessFailed(async () => {
      for (const connection of this.seats.mine) await this.send("PATCH", "/me", { ready }, connection);
    });
  }
}
