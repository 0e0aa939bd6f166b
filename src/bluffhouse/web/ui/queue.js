// Work that takes turns, so that each piece builds on the last.

export class Queue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #failures = 0;

  /** @template T @param {() => Promise<T>} work */
  add(work) {
    const result = this.#last.then(work);
    this.#last = result.catch(() => this.#failures++);
    return result;
  }

  /** For what would make the waiting work final: it is dropped if any of that fails. @param {() => Promise<unknown>} work */
  conclude(work) {
    const failures = this.#failures;
    return this.add(async () => failures === this.#failures && work());
  }
}
