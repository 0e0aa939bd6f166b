// What earlier releases left in browsers and in people's links, and how each becomes what the page uses today.
// `tests/stored` has a sample from each release.

import { Refused, requestOnce } from "./ui/api.js";
import { readStored, store } from "./ui/storage.js";

/** Bring what an earlier release stored into today's form. It runs at each start, and changes nothing twice.
 * @param {string[]} games the names of the server's games */
export function migrateStorage(games) {
  for (const game of games) migrateBoxFlag(game);
  migrateSingleRecord();
  migrateSharedDevices();
}

/** Turn the flag "play with my box's values" into the house rules that it stood for. @param {string} game */
function migrateBoxFlag(game) {
  const { box: usesBox, ...choice } = readStored(`wish.${game}`, {});
  if (usesBox === undefined) return;
  if (usesBox) choice.rules = { ...choice.rules, ...readStored(`box.${game}`) };
  store(`wish.${game}`, choice);
}

/** Turn the one record that could be open into the first of a list. */
function migrateSingleRecord() {
  const record = readStored("record");
  if (record && !readStored("records")) store("records", [{ number: 1, record }]);
}

/** Mark the device as shared at each table where it has several tokens, but no note of who has been seated. */
function migrateSharedDevices() {
  const tables = readStored("tables", {});
  const unnoted = Object.keys(tables).filter((id) => !tables[id].seated);
  for (const id of unnoted) {
    if (tables[id].tokens.length > 1) store(`shared.${id}`, true);
    tables[id].seated = [];
  }
  if (unnoted.length) store("tables", tables);
}

/** Whether this browser still has finished games of its own, from before there were profiles. */
export const hasOldResults = () => readStored("games", []).length > 0;

/** Hand the finished games that this browser kept to its profile. One that the server no longer has is dropped. */
export async function migrateOldResults() {
  if (!hasOldResults()) return;
  for (const { id, number, seat, marks } of readStored("games")) {
    const body = { seat, marks: marks?.map((/** @type {Params} */ { loss, theme }) => ({ loss, theme })) };
    try {
      await requestOnce("PUT", `profile/results/${id}/${number}`, { body });
    } catch (error) {
      if (!(error instanceof Refused && [403, 404, 422].includes(error.status))) throw error;
    }
  }
  store("games", []);
}

/** An old table's invite without the signs that it may end in. Chat programs cut those off, and it is good without.
 * @param {string} invite */
export const withoutTrailingSigns = (invite) => invite.replace(/[-_]+$/, "");

/** The analysis board in an old link, which spelled it out as one JSON object. @param {Json} spelledOut @returns {BoardSetup} */
export const boardInOldLink = (spelledOut) => ({ moves: [], at: 0, ...spelledOut });
