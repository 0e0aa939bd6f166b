// House rules as a form that everyone at the table sees.

import { upload } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { filePicker, numberInput, toggle } from "../shared/fields.js";
import { art, entryFor, presetsOf } from "../shared/games.js";
import { remember } from "../shared/memory.js";
import { t } from "../shared/text.js";

/** @import { Room } from "./room.js" */

/** Edits wait for each other, so that each builds on the last. @type {Promise<unknown>} */
let editing = Promise.resolve();

/** @param {Room} room */
export function houseRulesForm(room) {
  const { name, rules } = room.table.view.game;
  const entry = entryFor(name);
  const { cardTable } = art[name];
  /** @param {(rules: Params) => Params} changes @returns {Promise<Table>} */
  const edit = (changes) => {
    const next = editing.then(() => {
      const now = (room.mine[0].table ?? room.table).view.game.rules;
      return room.send("PATCH", "", { rules: { ...now, ...changes(now) } }, room.mine[0]);
    });
    editing = next.catch(() => {});
    return next;
  };
  /** @param {string} label @param {Params} changes */
  const preset = (label, changes) => {
    const isChosen = JSON.stringify({ ...entry.rules, ...changes }) === JSON.stringify(rules);
    return h("button", { "aria-pressed": isChosen, onclick: () => room.change({ rules: changes }) }, label);
  };
  const fields = Object.entries(rules).map(([key, value]) => {
    const change = (/** @type {Json} */ wish) => edit(() => ({ [key]: wish }));
    if (typeof value === "boolean") return toggle(t(`${name}.rule.${key}`), value, change);
    return (
      key in entry.ranges &&
      h("label.field", h("span", t(`${name}.rule.${key}`)), numberInput(value, entry.ranges[key], change))
    );
  });
  /** @param {(rules: Params) => Params} changes */
  const editCards = async (changes) => remember(`box.${name}`, { cards: (await edit(changes)).view.game.rules.cards });
  return h(
    "div.stack",
    h(
      "div.presets",
      Object.entries(presetsOf(name)).map(([key, changes]) => preset(t(key), changes)),
    ),
    fields,
    cardTable &&
      h(
        "details",
        h("summary", t("rules.match-box")),
        h("p.small", t("rules.match-box-about")),
        cardTable(rules, editCards),
      ),
    filePicker(t("rules.from-file"), async (file) => room.change({ rules: await upload(`games/${name}/rules`, file) })),
  );
}
