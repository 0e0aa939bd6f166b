// A game's rules, one tap away.

import { isSameRule } from "../play/new-table.js";
import { h } from "../ui/dom.js";
import { art, entryFor } from "../ui/games.js";
import { openSheet } from "../ui/overlays.js";
import { t } from "../ui/text.js";

/** Draw one line of a rule book as a heading, a list item or a paragraph. `(!)` marks a ruling of our own.
 * @param {string} line */
function rulebookLine(line) {
  const parts = line.replace(/^(##|-) /, "").split("(!)");
  const text = parts.map((part, index) => [index > 0 && h("em.ruling", t("rulebook.ruling")), part]);
  if (line.startsWith("## ")) return h("h3", text);
  return h(line.startsWith("- ") ? "p.item" : "p", text);
}

/** The house rules that differ from the defaults, in words. @param {string} game @param {Params} rules */
function houseRulesInWords(game, rules) {
  const defaults = entryFor(game).rules;
  const changed = Object.entries(rules).filter(([key, value]) => !isSameRule(value, defaults[key]));
  return changed.map(([key, value]) => {
    const name = t(`${game}.rule.${key}`);
    if (typeof value === "number") return `${name} = ${value}`;
    return value ? name : `${name} = ${t("rules.off")}`;
  });
}

/** Open the sheet with a game's rule book, and the house rules that differ from it.
 * @param {string} game @param {Params} rules */
export function showRules(game, rules) {
  const changes = houseRulesInWords(game, rules);
  openSheet(`${game}.name`, () =>
    h(
      "article.prose",
      changes.length > 0 && h("p.note", t("rules.changed", { rules: changes })),
      t(`rulebook.${game}`).split("\n").filter(Boolean).map(rulebookLine),
      art[game].cardTable?.(rules),
      h("p.small", t("rulebook.rulings"), " ", t(`${game}.credit`), " ", t("home.unaffiliated")),
    ),
  );
}
