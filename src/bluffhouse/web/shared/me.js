// The name and portrait under which this browser sits down, and the profile that keeps them.

import { api, quietly } from "./api.js";
import { h, redraw } from "./dom.js";
import { portrait } from "./faces.js";
import { lineForm } from "./fields.js";
import { menu } from "./games.js";
import { recall, remember } from "./memory.js";
import { shows } from "./names.js";
import { closeSheet, openSheet } from "./overlays.js";
import { t } from "./text.js";

/** As the server last told it. @type {Overview | null} */
export let profile = null;

/** A failure leaves it as it was, since playing needs no profile. @returns whether the server answered */
export async function loadProfile() {
  const answer = await quietly("GET", "profile").catch(() => null);
  if (answer) ({ profile } = answer);
  for (const key of /** @type {const} */ (["name", "portrait"])) {
    if (profile?.[key] && profile[key] !== recall(key)) remember(key, profile[key]);
  }
  redraw();
  return Boolean(answer);
}

/** @param {{ name?: string, portrait?: string }} changes */
export async function changeMe(changes) {
  for (const [key, value] of Object.entries(changes)) remember(key, value);
  if (profile) await api("PATCH", "profile", { body: changes });
}

/** Today by my own calendar, or so many days ago, as `2026-12-31`. @param {number} ago */
export const dayOf = (ago) =>
  new Date(Date.now() - 60000 * (new Date().getTimezoneOffset() + 24 * 60 * ago)).toISOString().slice(0, 10);

/** Until I give a name, I go by my animal's. @returns {{ name: string, portrait: string }} */
export function me() {
  const { portraits } = menu;
  if (!portraits.includes(recall("portrait")))
    remember("portrait", portraits[Math.floor(Math.random() * portraits.length)]);
  return { name: [recall("name", ""), t(`portrait.${recall("portrait")}`)].find(shows), portrait: recall("portrait") };
}

/** @param {() => unknown} [onchange] @param {string} [chosen] @param {string[]} [taken] */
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

/** @param {() => { name: string, portrait: string }} now @param {(changes: Params) => unknown} [tell] the table
 * @param {string[]} [taken] */
export function editMe(now = me, tell = undefined, taken = []) {
  const save = async (/** @type {string} */ name) => {
    await tell?.({ name });
    await changeMe({ name });
    closeSheet();
  };
  openSheet("me.title", () => [
    portraitChoice(() => tell?.({ portrait: me().portrait }), now().portrait, taken),
    lineForm(t("door.name"), t("me.save"), save, { value: now().name, maxlength: 40 }),
  ]);
}
