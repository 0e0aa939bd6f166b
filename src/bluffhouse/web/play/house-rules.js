// House rules as a form, for the home page, a table's lobby, the scorepad and the analysis board.

import { api, upload } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { faultIn, filePicker, numberInput, toggle } from "../ui/fields.js";
import { art, entryFor } from "../ui/games.js";
import { notify } from "../ui/notices.js";
import { Queue } from "../ui/queue.js";
import { store } from "../ui/storage.js";
import { t } from "../ui/text.js";
import { chooseRules, chosenRules, includesPreset, isSameRule, myBox, useMyBox, withChanges } from "./new-table.js";

/** @typedef {(changesFor: (rules: Params) => Params) => Promise<Params>} EditRules
 *   Makes an edit after any earlier ones, and gives the rules that then hold. */

/** House rules that belong to no table yet. The server checks each edit. */
export class RulesDraft {
  edits = new Queue();
  /** The rules after the last edit, unless they are kept elsewhere. @type {Params | undefined} */
  #edited;

  /** @param {string} game @param {() => Params} initial the changes from the defaults, until the first edit
   * @param {(rules: Params) => unknown} [keep] stores each edit where `initial` reads it */
  constructor(game, initial, keep) {
    this.game = game;
    this.initial = initial;
    this.keep = keep;
  }

  /** The rules as they stand, in full. */
  get rules() {
    return this.#edited ?? withChanges(entryFor(this.game).rules, this.initial());
  }

  /** Draw the form that edits these rules. @param {number} players for whom they must be playable */
  form(players) {
    const { game: name } = this;
    return houseRulesForm({ name, players, rules: this.rules }, (changesFor) =>
      this.edits.add(async () => {
        const body = { players, rules: { ...this.rules, ...changesFor(this.rules) } };
        const checked = await api("POST", `games/${name}/checks`, { body });
        if (this.keep) this.keep(checked);
        else this.#edited = checked;
        return checked;
      }),
    );
  }
}

/** Put in some rules at once. Card values that were typed in and never saved can be had back by a notice.
 * @param {string} game @param {EditRules} edit @param {Params} changes */
async function replaceRules(game, edit, changes) {
  /** @type {Params | undefined} */
  let cards;
  const after = await edit((now) => {
    cards = now.cards;
    return changes;
  });
  const isKept = [after, entryFor(game).rules, myBox(game)].some((each) => isSameRule(each?.cards, cards));
  if (!isKept) notify(t("rules.replaced"), () => edit(() => ({ cards })));
}

/** Save the form's card values as my box, and play my next tables with them. A notice can take that back.
 * @param {string} game @param {EditRules} edit */
async function saveBox(game, edit) {
  const { cards } = await edit(() => ({}));
  const before = { box: myBox(game) ?? null, cards: chosenRules(game).cards };
  store(`box.${game}`, { cards });
  useMyBox(game, true);
  notify(t("rules.saved"), () => {
    store(`box.${game}`, before.box);
    chooseRules(game, { ...chosenRules(game), cards: before.cards });
  });
}

/** Draw the field for one rule that is a tick or a number. Other rules have none.
 * @param {View["game"]} game @param {string} key @param {EditRules} edit */
function ruleField({ name, rules }, key, edit) {
  const value = /** @type {Json} */ (rules[key]);
  const range = entryFor(name).ranges[key];
  const label = t(`${name}.rule.${key}`);
  const change = (/** @type {Json} */ chosen) => edit(() => ({ [key]: chosen }));
  if (typeof value === "boolean") return toggle(label, value, change);
  return range && [h("label.field", h("span", label), numberInput(label, value, range, change)), faultIn(label)];
}

/** Draw the form for a game's house rules: presets, a field for each rule, the card values, and a file to load.
 * @param {View["game"]} game @param {EditRules} edit */
export function houseRulesForm(game, edit) {
  const { name, rules } = game;
  const entry = entryFor(name);
  const { cardTable } = art[name];
  const box = myBox(name);
  /** Each preset switches its own rules on and off, so they combine. @param {string} key @param {Params} changes */
  const preset = (key, changes) => {
    const isOn = includesPreset(rules, changes);
    const off = Object.fromEntries(Object.keys(changes).map((rule) => [rule, entry.rules[rule]]));
    return h("button", { "aria-pressed": isOn, onclick: () => replaceRules(name, edit, isOn ? off : changes) }, t(key));
  };
  const loadFile = async (/** @type {File} */ file) =>
    replaceRules(name, edit, withChanges(entry.rules, await upload(`games/${name}/rules`, file)));
  return h(
    "div.stack",
    h(
      "div.presets",
      preset("rules.standard", entry.rules),
      Object.entries(entry.presets).map(([key, changes]) => preset(`${name}.preset.${key}`, changes)),
      box && preset("rules.my-box", box),
    ),
    Object.keys(rules).map((key) => ruleField(game, key, edit)),
    cardTable &&
      h(
        "details",
        h("summary", t("rules.match-box")),
        h("p.small", t("rules.match-box-about")),
        cardTable(rules, edit),
        h("button", { onclick: () => saveBox(name, edit) }, t("rules.save")),
      ),
    filePicker(t("rules.from-file"), loadFile),
  );
}
