// What this browser remembers. Where storage is refused, it remembers until the page is reloaded.

/** @type {Map<string, Json>} */
const unstored = new Map();

/** @param {string} key @param {Json} [fallback] @returns {Json} */
export function readStored(key, fallback) {
  try {
    return unstored.get(key) ?? JSON.parse(localStorage.getItem(`bluffhouse.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {Json} value */
export function store(key, value) {
  try {
    localStorage.setItem(`bluffhouse.${key}`, JSON.stringify(value));
  } catch {
    unstored.set(key, value);
  }
}

export const isForgetful = () => unstored.size > 0;

/** @typedef {{ tokens: string[], at: number, guided?: boolean, adopted?: string, seen?: number[] }} MyTable */

/** @returns {Record<string, MyTable>} */
export const myTables = () => readStored("tables", {});

/** @param {string} id @param {Partial<MyTable> | null} changes null forgets the table */
export function keepTable(id, changes) {
  const { [id]: known, ...others } = myTables();
  const table = { ...(known ?? { tokens: [] }), ...{ at: Date.now() }, ...changes };
  store("tables", changes ? { ...others, [id]: table } : others);
  if (changes?.tokens) dispatchEvent(new Event("seated"));
}

/** @param {string} id */
export const tokensFor = (id) => myTables()[id]?.tokens ?? [];
