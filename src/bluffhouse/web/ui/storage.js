// What this browser stores, as JSON. Where storage is refused, a value is kept until the page is reloaded.

import { refuseWhileDrawing } from "./dom.js";

/** One of the browser's two stores, with memory in its place if it fails. */
class Store {
  /** @type {Map<string, Json>} */
  unstored = new Map();

  /** @param {() => Storage} storage a function, since merely naming a store can throw */
  constructor(storage) {
    this.storage = storage;
  }

  /** The value stored under a key, or the fallback. @param {string} key @param {Json} [fallback] @returns {Json} */
  read(key, fallback) {
    if (this.unstored.has(key)) return this.unstored.get(key) ?? fallback;
    try {
      return JSON.parse(this.storage().getItem(`bluffhouse.${key}`) ?? "null") ?? fallback;
    } catch {
      return fallback;
    }
  }

  /** Store a value under a key, or with undefined none. @param {string} key @param {Json} value */
  write(key, value) {
    refuseWhileDrawing("store anything");
    try {
      if (value === undefined) this.storage().removeItem(`bluffhouse.${key}`);
      else this.storage().setItem(`bluffhouse.${key}`, JSON.stringify(value));
      this.unstored.delete(key);
    } catch {
      this.unstored.set(key, value);
    }
  }
}

const browserStore = new Store(() => localStorage);

/** What only this window or tab knows. It outlasts reloads and links. */
export const windowStore = new Store(() => sessionStorage);

/** The value that this browser has stored under a key, or the fallback.
 * @param {string} key @param {Json} [fallback] @returns {Json} */
export const readStored = (key, fallback) => browserStore.read(key, fallback);

/** Store a value for every window of this browser. @param {string} key @param {Json} value */
export const store = (key, value) => browserStore.write(key, value);

/** Remove what this browser has stored under a key. @param {string} key */
export const forgetStored = (key) => browserStore.write(key, undefined);

/** Whether the browser has refused to store something, which a reload would therefore lose. */
export const isStorageRefused = () => browserStore.unstored.size > 0;
