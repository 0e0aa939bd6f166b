// Work that takes turns, so that each piece builds on the last.

/** Runs asynchronous jobs one after the other, in the order in which they were added. */
export class Queue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #failures = 0;

  /** Run a job once all earlier ones have ended, and give its result. @template T @param {() => Promise<T>} work */
  add(work) {
    const result = this.#last.then(work);
    this.#last = result.catch(() => this.#failures++);
    return result;
  }

  /** Run a job after the waiting ones, but drop it if any of those fails: for a step that would make them final.
   * @param {() => Promise<unknown>} work */
  addUnlessFailed(work) {
    const failures = this.#failures;
    return this.add(async () => failures === this.#failures && work());
  }
}
