// Keeps this browser's seats and its profile's in step. Whatever fails here is done at the next chance.

import { Refused, requestOnce } from "../ui/api.js";
import { redraw } from "../ui/dom.js";
import { Queue } from "../ui/queue.js";
import { keepTable, myTables, readStored, store, tokensFor } from "../ui/storage.js";
import { loadProfile, me, profile } from "./profile.js";

const work = new Queue();
/** The browser does not keep the cookie. */
export let isBlocked = !navigator.cookieEnabled;

/** @param {unknown} error */
function unlessFinal(error) {
  if (!(error instanceof Refused && [403, 404, 422].includes(error.status))) throw error;
}

/** @param {boolean} isWanted whether to make a profile even if there is nothing to adopt */
export const sync = (isWanted = false) =>
  work
    .add(async () => {
      /** What an earlier release kept of my finished games. @type {Params[]} */
      const games = readStored("games", []);
      const hasNews = games.length > 0 || Object.values(myTables()).some(({ adopted }) => !adopted);
      if (!profile && !isBlocked && (isWanted || hasNews)) await makeProfile();
      if (!profile) return;
      const hasAdopted = await adoptTables(profile.id);
      for (const { id, number, seat, marks } of games) {
        const body = { seat, marks: marks?.map((/** @type {Params} */ { loss, theme }) => ({ loss, theme })) };
        await requestOnce("PUT", `profile/results/${id}/${number}`, body).catch(unlessFinal);
      }
      if (games.length) store("games", []);
      if (hasAdopted) await loadProfile();
      for (const { id } of listed()) await recover(id);
    })
    .catch(console.warn);

async function makeProfile() {
  await requestOnce("POST", "profile", { name: readStored("name") ? me().name : undefined, portrait: me().portrait });
  isBlocked = (await loadProfile()) && !profile;
}

/** @param {string} owner */
async function adoptTables(owner) {
  const stamp = (/** @type {string[]} */ tokens) => [owner, ...tokens.map((token) => token.slice(0, 6))].join();
  const due = Object.entries(myTables()).filter(([, { tokens, adopted }]) => adopted !== stamp(tokens));
  for (const [id, { tokens }] of due) {
    if (tokens.length) await requestOnce("PUT", `profile/tables/${id}`, { tokens }).catch(unlessFinal);
    if (myTables()[id]) keepTable(id, { adopted: stamp(tokens), at: myTables()[id].at });
  }
  return due.length > 0;
}

/** My tables in play, but for those that I have removed from this browser's list. */
export const listed = () =>
  profile?.tables.filter(({ id }) => myTables()[id] || !readStored("unlisted", []).includes(id)) ?? [];

/** Get tokens for the profile's seats at a table, unless this browser has some. @param {string} id */
export async function recover(id) {
  if (tokensFor(id).length) return;
  const { tokens } = await requestOnce("PUT", `profile/tables/${id}`, { tokens: [] }).catch(() => ({ tokens: [] }));
  if (tokens.length) keepTable(id, { tokens });
  redraw();
}
