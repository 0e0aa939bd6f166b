// The name and portrait under which this browser sits down, and the profile that keeps them.

import { api, requestOnce } from "../ui/api.js";
import { h, redraw } from "../ui/dom.js";
import { portrait } from "../ui/faces.js";
import { lineForm } from "../ui/fields.js";
import { menu } from "../ui/games.js";
import { closeSheet, openSheet } from "../ui/overlays.js";
import { readStored, store } from "../ui/storage.js";
import { isVisible, t } from "../ui/text.js";

/** As the server last told it. @type {Overview | null} */
export let profile = null;

/** Ask the server for this browser's profile, and take on its name and portrait. @param {Requester} request */
export async function requestProfile(request) {
  ({ profile } = await request("GET", "profile"));
  for (const key of /** @type {const} */ (["name", "portrait"])) {
    if (profile?.[key] && profile[key] !== readStored(key)) store(key, profile[key]);
  }
  dispatchEvent(new Event("profile"));
  redraw();
}

/** Refresh the profile in the background. A failure leaves it as it was, since playing needs no profile.
 * @returns whether the server answered */
export async function loadProfile() {
  try {
    await requestProfile(requestOnce);
    return true;
  } catch {
    return false;
  }
}

/** Change my name or portrait, in this browser and in my profile.
 * @param {{ name?: string, portrait?: string }} changes */
export async function changeMe(changes) {
  for (const [key, value] of Object.entries(changes)) store(key, value);
  if (profile) await api("PATCH", "profile", { body: changes });
}

/** The date so many days ago by my own calendar, as `2026-12-31`. @param {number} ago */
export const calendarDay = (ago) =>
  new Date(Date.now() - 60000 * (new Date().getTimezoneOffset() + 24 * 60 * ago)).toISOString().slice(0, 10);

/** Give a newcomer one of the portraits, at random. */
export function pickFirstPortrait() {
  const { portraits } = menu;
  if (portraits.includes(readStored("portrait"))) return;
  store("portrait", portraits[Math.floor(Math.random() * portraits.length)]);
}

/** My name and portrait. Until I give a name, I go by my animal's. @returns {{ name: string, portrait: string }} */
export function me() {
  const animal = readStored("portrait", menu.portraits[0]);
  const name = readStored("name", "");
  return { name: isVisible(name) ? name : t(`portrait.${animal}`), portrait: animal };
}

/** The button in the top bar that shows my portrait and name, and changes them. */
export function myNameButton() {
  const name = h("span.name", { dir: "auto", translate: "no" }, me().name);
  return h("button.me", { title: t("me.title"), onclick: () => editMe() }, portrait(me(), 0), name);
}

/** Draw the animals from which I choose my portrait. Those that others have taken are disabled.
 * @param {() => unknown} [onchange] @param {string} [chosen] @param {string[]} [taken] */
export function portraitChoice(onchange, chosen = me().portrait, taken = []) {
  const option = (/** @type {string} */ animal) => {
    const onclick = () => Promise.all([changeMe({ portrait: animal }), onchange?.()]);
    const isChosen = animal === chosen;
    const props = {
      "aria-label": t(`portrait.${animal}`),
      "aria-pressed": isChosen,
      disabled: taken.includes(animal),
      onclick,
    };
    return h("button.face", props, portrait({ portrait: animal }, 1, isChosen ? "glad" : "calm"));
  };
  return h("div.portraits", { role: "group", "aria-label": t("me.portrait") }, menu.portraits.map(option));
}

/** Open the sheet in which I change my name and portrait.
 * @param {() => { name: string, portrait: string }} now @param {(changes: Params) => unknown} [tell] the table
 * @param {string[]} [taken] */
export function editMe(now = me, tell = undefined, taken = []) {
  const save = async (/** @type {string} */ name) => {
    await tell?.({ name });
    await changeMe({ name });
    closeSheet();
  };
  openSheet("me.title", () => [
    portraitChoice(() => tell?.({ portrait: me().portrait }), now().portrait, taken),
    lineForm(t("join.name"), t("me.save"), save, { value: now().name, maxlength: 40 }),
  ]);
}
