// Getting the token of a seat: by sitting down, or back from the server.

import { api, requestOnce } from "../ui/api.js";
import { ensureProfile, loadProfile, me, myOpenTables } from "./profile.js";
import { addSeat, mayRecoverSeats, restoreSeats, tokensFor } from "./seats.js";

/** Seat someone at a table from this window, and keep their token. The server notes whose seat it is.
 * @param {string} id @param {string} invite @param {Params} who @returns {Promise<string>} the token */
async function takeSeat(id, invite, who) {
  const body = { ...who, invite, stand_by: true, beside: tokensFor(id) };
  const { token } = await api("POST", `tables/${id}/seats`, { body });
  addSeat(id, token);
  return token;
}

/** Sit down at a table as this browser's owner. @param {string} id @param {string} invite */
export async function sitDown(id, invite, hints = false) {
  await ensureProfile();
  await takeSeat(id, invite, { ...me(), hints });
}

/** Seat a guest on this device. Their games go into nobody's history.
 * @param {string} id @param {string} invite @param {{ name: string, portrait?: string }} guest */
export const seatGuest = (id, invite, guest) => takeSeat(id, invite, { ...guest, guest: true });

/** Get ready to show a table: get back the tokens that this device may use there, and put it back on my list.
 * @param {string} id */
export async function returnToTable(id) {
  if (mayRecoverSeats(id)) {
    const found = await api("POST", `profile/tables/${id}/tokens`).catch(console.warn); // The table says why.
    if (found?.tokens.length) restoreSeats(id, found.tokens, found.is_shared);
  }
  if (tokensFor(id).length && !myOpenTables().some((table) => table.id === id))
    requestOnce("PATCH", `profile/tables/${id}`, { body: { is_hidden: false } }).then(loadProfile, console.warn);
}
