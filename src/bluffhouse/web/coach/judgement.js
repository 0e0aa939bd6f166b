// One decision: its grade, the solver's mix, the reasons, and a picture of what was hidden.

import { h } from "../shared/dom.js";
import { percent } from "../shared/numbers.js";
import { t, tell } from "../shared/text.js";

const MARKS = { fine: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {Judgement} judgement @param {string[]} names */
export function headline({ seat, made, grade, loss, counts }, names) {
  const key = grade !== "fine" ? "error" : counts ? "fine" : "decided";
  const mark = h(`b.mark.${grade}`, { "aria-hidden": true }, MARKS[/** @type {keyof typeof MARKS} */ (grade)]);
  return [mark, h("span", t(`review.${key}`, { seat, move: made.label, grade, loss: (100 * loss).toFixed(1) }, names))];
}

/** @param {Judgement} judgement @param {string[]} names */
export function explanation({ made, best, grade, reasons, mix, pictures }, names) {
  const better = t("review.better", { move: best.label, best: percent(best.value), yours: percent(made.value) });
  const shares = mix.map(({ label, share }) =>
    h("li", h("span", tell(label)), h("i", { style: { "--share": share } }), `${percent(share)}%`),
  );
  return h(
    "div.explanation",
    h(
      "div.reasons",
      grade !== "fine" && h("p", h("strong", better)),
      h(
        "ul",
        reasons.map((reason) => h("li", tell(reason, names))),
      ),
      h("figure", h("figcaption", t("review.mix-title")), h("ul.mix", shares)),
    ),
    pictures.length > 0 &&
      h(
        "div.pictures",
        pictures.map(({ title, odds }) => picture(tell(title, names), odds)),
      ),
  );
}

/** @param {string} title @param {Record<string, number>} odds */
function picture(title, odds) {
  const entries = Object.entries(odds).sort(([a], [b]) => Number(a) - Number(b));
  const top = Math.max(...Object.values(odds));
  const label = entries.map(([number, chance]) => `${number}: ${percent(chance)}%`).join(", ");
  const bars = entries.map(([number, chance]) =>
    h(
      "span",
      h("small", percent(chance) ? `${percent(chance)}%` : ""),
      h("i", { style: { "--share": chance / top } }),
      h("b", number),
    ),
  );
  return h("figure", h("figcaption", title), h("div.bars", { role: "img", "aria-label": label }, bars));
}
