// Getting the token of a seat: by sitting down, or back from the server.

import { api, requestOnce } from "../ui/api.js";
import { ensureProfile, loadProfile, me, myOpenTables } from "./profile.js";
import { addSeat, restoreSeats, tokensFor } from "./seats.js";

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

/** Get the tokens that this device may use at a table. My own seat comes to a device that others have played on only if
 * I ask for that. @param {string} id */
export const fetchSeats = (id, brings_own_seat = false) =>
  restoreSeats(id, (has) => api("POST", `profile/tables/${id}/tokens`, { body: { has, brings_own_seat } }));

/** Get ready to show a table: fetch this device's seats there, and put the table back on my list. @param {string} id */
export async function returnToTable(id) {
  await fetchSeats(id).catch(console.warn); // If there is no such table, its screen says so.
  if (tokensFor(id).length && !myOpenTables().some((table) => table.id === id))
    requestOnce("PATCH", `profile/tables/${id}`, { body: { is_hidden: false } }).then(loadProfile, console.warn);
}
