// The result of each round of a table's present game, for its log and its chart.

import { resultsOf } from "../table/log.js";
import { Resource } from "../ui/api.js";

/** Collects the rounds' results from frames. A frame has only the last round's, so after a gap the rest are fetched. */
export class RoundResults {
  /** In the order of the rounds. @type {Result[]} */
  all = [];
  #game = -1;
  /** @type {Resource<Replay> | undefined} */
  #missed;

  /** @param {string} id the table's */
  constructor(id) {
    this.id = id;
  }

  /** Keep the last round's result of a frame, and fetch any earlier ones that are missing. @param {Table} table */
  collect(table) {
    if (table.games !== this.#game) {
      this.#game = table.games;
      this.#missed?.cancel();
      this.all = [];
    }
    const last = table.view.last_round;
    if (!last || this.#has(last)) return;
    const hasGap = (this.all.at(-1)?.round ?? 0) < last.round - 1;
    this.all.push(last);
    if (!hasGap) return;
    this.#missed?.cancel();
    const path = `tables/${this.id}/replay?game=${table.games}`;
    const onload = (/** @type {Replay} */ replay) => {
      this.all.push(...resultsOf(replay).filter((result) => !this.#has(result)));
      this.all.sort((a, b) => a.round - b.round);
    };
    this.#missed = new Resource("rounds", (request) => request("GET", path), { onload, hasNoView: true });
  }

  /** Whether the result of that round is known already. @param {Result} result */
  #has({ round }) {
    return this.all.some((each) => each.round === round);
  }
}
