// A game's rules, one tap away.

import { h } from "../ui/dom.js";
import { art, entryFor } from "../ui/games.js";
import { openSheet } from "../ui/overlays.js";
import { t } from "../ui/text.js";

/** @param {string} line */
function block(line) {
  const parts = line.replace(/^(##|-) /, "").split("(!)");
  const text = parts.map((part, index) => [index > 0 && h("em.ruling", t("rulebook.ruling")), part]);
  return h(line.startsWith("## ") ? "h3" : line.startsWith("- ") ? "p.item" : "p", text);
}

/** The house rules that differ from the defaults, in words. @param {string} game @param {Params} rules */
function houseRules(game, rules) {
  const defaults = entryFor(game).rules;
  return Object.keys(rules)
    .filter((key) => JSON.stringify(rules[key]) !== JSON.stringify(defaults[key]))
    .map(
      (key) =>
        t(`${game}.rule.${key}`) +
        (typeof rules[key] === "number" ? ` = ${rules[key]}` : rules[key] ? "" : ` = ${t("rules.off")}`),
    );
}

/** @param {string} game @param {Params} rules */
export function showRules(game, rules) {
  const changes = houseRules(game, rules);
  openSheet(`${game}.name`, () =>
    h(
      "article.prose",
      changes.length > 0 && h("p.note", t("rules.changed", { rules: changes })),
      t(`rulebook.${game}`).split("\n").filter(Boolean).map(block),
      art[game].cardTable?.(rules),
      h("p.small", t("rulebook.rulings"), " ", t(`${game}.credit`), " ", t("home.unaffiliated")),
    ),
  );
}
