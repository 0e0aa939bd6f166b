// House rules as a form, for the home page, a table and the scorepad.

import { api, upload } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { faultIn, filePicker, numberInput, toggle } from "../ui/fields.js";
import { art, entryFor, myBox } from "../ui/games.js";
import { notify } from "../ui/overlays.js";
import { Queue } from "../ui/queue.js";
import { store } from "../ui/storage.js";
import { t } from "../ui/text.js";

/** @param {Json} one @param {Json} other */
const isEqual = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** House rules that belong to no table yet. The server checks each edit. */
export class RulesDraft {
  edits = new Queue();

  /** @param {string} name @param {Params} changes from the defaults @param {(rules: Params) => unknown} [keep] */
  constructor(name, changes, keep) {
    this.name = name;
    this.rules = { ...entryFor(name).rules, ...changes };
    this.keep = keep;
  }

  /** @param {number} players */
  form(players) {
    const { name } = this;
    return houseRulesForm({ name, players, rules: this.rules }, (changes) =>
      this.edits.add(async () => {
        const body = { players, rules: { ...this.rules, ...changes(this.rules) } };
        this.rules = await api("POST", `games/${name}/checks`, { body });
        this.keep?.(this.rules);
        return this.rules;
      }),
    );
  }
}

/**
 * @param {View["game"]} game
 * @param {(changes: (rules: Params) => Params) => Promise<Params>} edit takes its turn after earlier edits, and
 *   gives the rules that then hold
 */
export function houseRulesForm({ name, rules }, edit) {
  const entry = entryFor(name);
  const { cardTable } = art[name];
  const box = myBox(name);

  /** Card values that were typed in and never saved can be had back. @param {Params} changes */
  const replace = async (changes) => {
    let { cards } = rules;
    const after = await edit((now) => {
      cards = now.cards;
      return changes;
    });
    const isKept = [after, entry.rules, box].some((each) => isEqual(each?.cards, cards));
    if (!isKept) notify(t("rules.replaced"), () => edit(() => ({ cards })));
  };
  /** Each preset switches its own rules on and off, so they combine. @param {string} key @param {Params} changes */
  const preset = (key, changes) => {
    const isOn = Object.keys(changes).every((rule) => isEqual(rules[rule], changes[rule]));
    const off = Object.fromEntries(Object.keys(changes).map((rule) => [rule, entry.rules[rule]]));
    return h("button", { "aria-pressed": isOn, onclick: () => replace(isOn ? off : changes) }, t(key));
  };
  const save = async () => {
    const { cards } = await edit(() => ({}));
    store(`box.${name}`, { cards });
    notify(t("rules.saved"), () => store(`box.${name}`, box ?? null));
  };
  const fields = Object.entries(rules).map(([key, value]) => {
    const label = t(`${name}.rule.${key}`);
    const change = (/** @type {Json} */ wish) => edit(() => ({ [key]: wish }));
    if (typeof value === "boolean") return toggle(label, value, change);
    return (
      key in entry.ranges && [
        h("label.field", h("span", label), numberInput(label, value, entry.ranges[key], change)),
        faultIn(label),
      ]
    );
  });
  return h(
    "div.stack",
    h(
      "div.presets",
      preset("rules.standard", entry.rules),
      Object.entries(entry.presets).map(([key, changes]) => preset(`${name}.preset.${key}`, changes)),
      box && preset("rules.my-box", box),
    ),
    fields,
    cardTable &&
      h(
        "details",
        h("summary", t("rules.match-box")),
        h("p.small", t("rules.match-box-about")),
        cardTable(rules, edit),
        h("button", { onclick: save }, t("rules.save")),
      ),
    filePicker(t("rules.from-file"), async (file) =>
      replace({ ...entry.rules, ...(await upload(`games/${name}/rules`, file)) }),
    ),
  );
}
