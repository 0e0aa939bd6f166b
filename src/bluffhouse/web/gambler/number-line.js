// Who is paid on which sum, and which sums can still come.

import { h } from "../shared/dom.js";
import { range } from "../shared/numbers.js";
import { avatar } from "../shared/pieces.js";
import { t } from "../shared/text.js";
import { holdings } from "./cards.js";

/** @import { GamblerResult, GamblerView } from "./index.js" */

const BEYOND = 10; // Nobody holds this or more, so those sums share a column.

/** The sums that the cards can still make, as far as this view knows, and those that a nudge adds.
 * @param {GamblerView} view */
export function reach(view) {
  let sums = [0];
  for (const [seat, fates] of view.fates.entries()) {
    const known = view.phase === "action" ? null : view.cards[seat];
    sums = [...new Set(sums.flatMap((total) => (known === null ? fates : [known]).map((fate) => total + fate)))];
  }
  const canNudge = view.points[view.leader] > 0 || view.phase === "action";
  return { sums, nudged: canNudge ? sums.flatMap((total) => [total - 1, total + 1]) : [] };
}

/** @param {Scene<GamblerView, GamblerResult>} scene */
export function numberLine({ view, names, reveal }) {
  const { sums, nudged } = reach(view);
  const held = names.map((_, seat) => holdings(view, seat));
  /** @param {number[]} totals @param {number} number */
  const includes = (totals, number) => totals.some((total) => Math.min(total, BEYOND) === number);
  const columns = range(-1, BEYOND).map((number) => {
    if (reveal) return { number, kind: includes([reveal.number], number) ? "came" : "beyond" };
    return { number, kind: includes(sums, number) ? "possible" : includes(nudged, number) ? "nudged" : "beyond" };
  });
  const heads = columns.map(({ number, kind }) =>
    h(
      `th.${kind}`,
      { scope: "col" },
      number === BEYOND ? `${number}+` : number,
      h("span.unseen", ` ${t(`gambler.line.${kind}`)}`),
    ),
  );
  const rows = names.map((name, seat) => {
    const cells = columns.map(({ number, kind }) => {
      const holding = held[seat].find((each) => each.number === number);
      const wins = holding && (holding.pays === null || view.points[seat] + holding.pays >= view.game.rules.goal);
      const prize = wins
        ? [h("span", { "aria-hidden": true }, "♛"), h("span.unseen", t("gambler.wins"))]
        : `+${holding?.pays}`;
      return h(`td.${kind}`, holding && h(`span.pay.seat-${seat}`, prize));
    });
    return h("tr", h("th", { scope: "row" }, avatar(seat, names), h("span.unseen", name)), cells);
  });
  return h(
    "table.number-line",
    { "aria-label": t("gambler.line.title") },
    h("thead", h("tr", h("td"), heads)),
    h("tbody", rows),
  );
}

export function lineKey() {
  const kinds = ["possible", "nudged"].map((kind) => h("span", h(`i.${kind}`), t(`gambler.line.${kind}`)));
  return h("p.key", kinds, h("span", `♛ ${t("gambler.wins")}`));
}
