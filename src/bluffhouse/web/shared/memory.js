// What this browser remembers. Where storage is refused, it remembers until the page is reloaded.

/** @type {Map<string, Json>} */
const unstored = new Map();

/** @param {string} key @param {Json} [fallback] @returns {Json} */
export function recall(key, fallback) {
  try {
    return unstored.get(key) ?? JSON.parse(localStorage.getItem(`bluffhouse.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {Json} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`bluffhouse.${key}`, JSON.stringify(value));
  } catch {
    unstored.set(key, value);
  }
}

export const isForgetful = () => unstored.size > 0;

/** @typedef {{ tokens: string[], at: number, guided?: boolean, practice?: boolean }} MyTable */

/** @returns {Record<string, MyTable>} */
export const myTables = () => recall("tables", {});

/** @param {string} id @param {Partial<MyTable> | null} changes null forgets the table */
export function keepTable(id, changes) {
  const { [id]: known, ...others } = myTables();
  const table = { ...(known ?? { tokens: [] }), ...changes, at: Date.now() };
  remember("tables", changes ? { ...others, [id]: table } : others);
}

/** @param {string} id */
export const tokensFor = (id) => myTables()[id]?.tokens ?? [];
