// Keeps this browser's seats and its profile's in step. Whatever fails here is done at the next chance.

import { hasOldResults, migrateOldResults } from "../migrations.js";
import { Refused, requestOnce } from "../ui/api.js";
import { Queue } from "../ui/queue.js";
import { readStored } from "../ui/storage.js";
import { loadProfile, me, profile } from "./profile.js";
import { isUnlisted, listedTables, mayRecoverSeats, noteTable, restoreSeats, tablesToAdopt } from "./seats.js";

const work = new Queue();
/** Whether the browser refuses to keep the profile's cookie. */
export let isCookieBlocked = !navigator.cookieEnabled;

/** Make a profile if one is needed, tell it of this browser's seats, and get back those that the browser has lost.
 * @param {boolean} isWanted whether to make a profile even if there is no new seat for it */
export const syncProfile = (isWanted = false) =>
  work
    .add(async () => {
      const hasNews = hasOldResults() || Object.values(listedTables()).some(({ adopted }) => !adopted);
      if (!profile && !isCookieBlocked && (isWanted || hasNews)) await makeProfile();
      if (!profile) return;
      const hasAdopted = await adoptTables(profile.id);
      await migrateOldResults();
      if (hasAdopted) await loadProfile();
      for (const { id } of myOpenTables()) await recoverSeats(id);
    })
    .catch(console.warn);

/** Make a profile with my name and portrait, and find out whether its cookie is kept. */
async function makeProfile() {
  const body = { name: readStored("name") ? me().name : undefined, portrait: me().portrait };
  await requestOnce("POST", "profile", { body });
  isCookieBlocked = (await loadProfile()) && !profile;
}

/** Tell the profile of the tokens that it does not know. A table that is gone is not asked about again.
 * @param {string} profileId @returns whether there were any */
async function adoptTables(profileId) {
  const due = tablesToAdopt(profileId);
  for (const { id, tokens, stamp } of due) {
    try {
      if (tokens.length) await requestOnce("PUT", `profile/tables/${id}`, { body: { tokens } });
    } catch (error) {
      if (!(error instanceof Refused && [403, 404, 422].includes(error.status))) throw error;
    }
    noteTable(id, { adopted: stamp });
  }
  return due.length > 0;
}

/** My profile's tables in play, but for those that I have removed from this browser's list. */
export const myOpenTables = () => profile?.tables.filter(({ id }) => !isUnlisted(id)) ?? [];

/** Get tokens for the profile's seats at a table, if this browser has lost its own. @param {string} id */
export async function recoverSeats(id) {
  if (!mayRecoverSeats(id)) return;
  const found = await requestOnce("PUT", `profile/tables/${id}`, { body: { tokens: [] } }).catch(() => undefined);
  if (found?.tokens.length) restoreSeats(id, found.tokens, found.is_shared);
}
