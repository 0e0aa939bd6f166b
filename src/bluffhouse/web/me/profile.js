// Who this browser belongs to. The server says so: the page only asks, and never decides.

import { api, Refused, requestOnce, speakFor } from "../ui/api.js";
import { h, redraw } from "../ui/dom.js";
import { portrait } from "../ui/faces.js";
import { loadModule } from "../ui/files.js";
import { menu } from "../ui/games.js";
import { closeSheet } from "../ui/overlays.js";
import { forgetStored, readStored, store } from "../ui/storage.js";
import { isVisible, t } from "../ui/text.js";
import { forgetTables, tablesWithTokens } from "./seats.js";

/** As the server last told it. @type {Overview | null} */
export let profile = null;
/** Whether the browser refuses to keep the profile's cookie. */
export let isCookieBlocked = !navigator.cookieEnabled;

/** The requests for the profile are numbered, so that a slow answer cannot replace a newer one. */
let [lastAsked, lastAnswered] = [0, 0];

/** Ask the server for this browser's profile. @param {Requester} request */
export async function requestProfile(request) {
  const number = ++lastAsked;
  /** @type {import("shapes").Visit} */
  const visit = await request("GET", "profile");
  if (visit.lost_because) loseProfile(visit.lost_because);
  if (number < lastAnswered) return;
  lastAnswered = number;
  if (profile && profile.id !== visit.profile?.id) closeSheet(); // Whatever it asks was about someone else.
  profile = visit.profile;
  speakFor(profile?.id);
  if (readStored("owner") !== profile?.id) store("owner", profile?.id); // This tells the other windows.
  if (profile?.name && readStored("name")) forgetStored("name");
  dispatchEvent(new Event("profile"));
  redraw();
}

/** Refresh the profile in the background. A failure leaves it as it was.
 * @returns whether the server answered */
export async function loadProfile() {
  try {
    await requestProfile(requestOnce);
    return true;
  } catch {
    return false;
  }
}

/** Load the profile again whenever this browser may have changed hands, in this window or in another. */
export function followOwner() {
  addEventListener("storage", ({ key }) => key?.endsWith(".owner") && loadProfile());
  for (const event of ["owner", "seats"]) addEventListener(event, loadProfile);
}

/** Refuse to go on if this browser is no longer that of the person whom this window has been showing, or of nobody. */
export async function confirmOwner() {
  const shown = profile?.id;
  await requestProfile(api);
  if (profile?.id !== shown) throw new Refused({ code: "denied.other-profile", params: {} }, 409);
}

/** Make sure that this browser has a profile, unless it keeps no cookies. The one that it had may have been lost.
 * @param {Requester} request */
export async function ensureProfile(request = api) {
  if (isCookieBlocked) return;
  await requestProfile(request);
  if (profile) return;
  await request("POST", "profile", { body: { name: storedName(), portrait: me().portrait } });
  await requestProfile(request);
  isCookieBlocked = !profile;
}

/** Forget what this browser has of a person who is no longer its owner. Settings belong to the browser, and stay. */
export function forgetOwner() {
  for (const key of ["name", "portrait", "notify", "games", "old-tables", "unlisted"]) forgetStored(key);
}

/** Clear this browser of a profile that has been taken away, and note why, to tell its holder.
 * @param {string} reason */
function loseProfile(reason) {
  forgetOwner();
  store("lost-because", reason);
  if (reason === "deleted") forgetFinishedTables();
  else forgetTables(tablesWithTokens());
}

/** Forget the tokens of every table but those in play, which a person can still finish after deleting their profile. */
async function forgetFinishedTables() {
  for (const id of tablesWithTokens()) {
    const table = await requestOnce("GET", `tables/${id}`).catch(({ status }) => status === 404 && { status: "over" });
    if (table?.status === "over") forgetTables([id]);
  }
}

/** Draw the banner that says why this browser has lost its profile, until someone has read it. */
export function lostProfileBanner() {
  const reason = readStored("lost-because");
  const dismiss = h("button", { onclick: () => forgetStored("lost-because") }, t("close"));
  return reason && h("div.banner.line", { role: "alert" }, h("span.grow", t(`devices.${reason}`)), dismiss);
}

/** Draw the line that leads to my recovery code, if I have games to lose and no such code yet. */
export function recoveryReminder() {
  if (!profile?.games || profile.recovery_code_made_at) return null;
  return h("p.small.reminder", t("recovery.reminder"), " ", h("a.link", { href: "#/me" }, t("recovery.make")));
}

/** My tables in play, but for those that I have taken off my list. */
export const myOpenTables = () => profile?.tables.filter(({ is_hidden }) => !is_hidden) ?? [];

/** The date so many days ago by my own calendar, as `2026-12-31`. @param {number} ago */
export const calendarDay = (ago) =>
  new Date(Date.now() - 60000 * (new Date().getTimezoneOffset() + 24 * 60 * ago)).toISOString().slice(0, 10);

/** The name that was given in this browser before it had a profile, if any. @returns {string | undefined} */
export const storedName = () => (isVisible(readStored("name", "")) ? readStored("name") : undefined);

/** What a person is called: their name, or until they give one, their animal's.
 * @param {{ name?: string, portrait: string }} person */
export const nameOrAnimal = ({ name, portrait }) => name || t(`portrait.${portrait || menu.portraits[0]}`);

/** A newcomer's portrait is picked by this number, until they choose one or get a profile. */
const luck = Math.random();

/** My name and portrait. @returns {{ name: string, portrait: string }} */
export function me() {
  const byLuck = menu.portraits[Math.floor(luck * menu.portraits.length)];
  const animal = profile?.portrait || readStored("portrait", byLuck);
  return { name: nameOrAnimal({ name: profile?.name || storedName(), portrait: animal }), portrait: animal };
}

/** Store the portrait that a newcomer has got by luck, so that a reload does not change it. */
export function pickFirstPortrait() {
  if (!menu.portraits.includes(readStored("portrait"))) forgetStored("portrait");
  if (!profile) store("portrait", me().portrait);
}

/** Change my name or portrait: in my profile, or in this browser until there is one.
 * @param {{ name?: string, portrait?: string }} changes */
export async function changeMe(changes) {
  await confirmOwner();
  if (profile) {
    await api("PATCH", "profile", { body: changes });
    await requestProfile(api);
  } else {
    for (const [key, value] of Object.entries(changes)) store(key, value);
  }
}

/** The button in the top bar that shows my portrait and name, and changes them. */
export function myNameButton() {
  const onclick = async () => (await loadModule(import("./looks.js"))).editLooks(me, changeMe);
  const name = h("span.name", { dir: "auto", translate: "no" }, me().name);
  return h("button.me", { title: t("me.title"), onclick }, portrait(me(), 0), name);
}
