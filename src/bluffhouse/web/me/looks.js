// Choosing a name and a portrait: my own, or those of one seat at a table.

import { portraitChoice } from "../ui/faces.js";
import { lineForm } from "../ui/fields.js";
import { closeSheet, openSheet } from "../ui/overlays.js";
import { t } from "../ui/text.js";

/** Open the sheet in which someone changes their name and portrait.
 * @param {() => { name: string, portrait: string }} now @param {(changes: Params) => unknown} change
 * @param {string[]} [taken] the portraits of others */
export function editLooks(now, change, taken = []) {
  const save = async (/** @type {string} */ name) => {
    await change({ name });
    closeSheet();
  };
  openSheet("me.title", () => [
    portraitChoice(now().portrait, (portrait) => change({ portrait }), taken),
    lineForm(t("join.name"), t("me.save"), save, { value: now().name, maxlength: 40 }),
  ]);
}
