// The name and portrait under which this browser sits down.

import { h } from "./dom.js";
import { portrait } from "./faces.js";
import { lineForm } from "./fields.js";
import { menu } from "./games.js";
import { recall, remember } from "./memory.js";
import { shows } from "./names.js";
import { closeSheet, openSheet } from "./overlays.js";
import { t } from "./text.js";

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
    const onclick = () => {
      remember("portrait", animal);
      return onchange?.();
    };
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
    remember("name", name);
    closeSheet();
  };
  openSheet("me.title", () => [
    portraitChoice(() => tell?.({ portrait: me().portrait }), now().portrait, taken),
    lineForm(t("door.name"), t("me.save"), save, { value: now().name, maxlength: 40 }),
  ]);
}
