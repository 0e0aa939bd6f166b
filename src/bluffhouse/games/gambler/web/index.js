// How Gambler × Gamble! is drawn.

import { h } from "../shared/dom.js";
import { choices } from "../shared/moves.js";
import { card, cardSlot, pile } from "../shared/pieces.js";
import { t } from "../shared/text.js";
import { cardTable, gamblerCard, holdings, supply } from "./cards.js";
import { controls } from "./controls.js";
import { lineKey, numberLine } from "./number-line.js";

/** @import { GamblerResult, GamblerView } from "shapes" */

/** @param {GamblerResult} result */
function equation({ cards, nudge, number }) {
  const shift = nudge ? ` ${nudge > 0 ? "+" : "−"} 1 (${t("gambler.nudge")})` : "";
  return h("p.equation", `${cards.join(" + ")}${shift} = `, h("b", number));
}

/** Which of buying and flipping the leader can do. @param {GamblerView} view */
const actions = (view) => ["buy", "flip"].filter((verb) => choices(view.legal_moves, verb).length);

/** @type {GameArt<GamblerView, GamblerResult>} */
export default {
  guide: { players: 3, rules: { goal: 12, max_rounds: 7 } },
  controls,
  cardTable,
  hasScorepad: true,

  emblem: () => [3, 7, 4, 6, 9].map((number) => gamblerCard(number)),

  facts: ({ round, game: { rules } }) => [
    round
      ? t(rules.max_rounds - round < 10 ? "round.of" : "round.number", { round, rounds: rules.max_rounds })
      : t("gambler.draft"),
    t("gambler.goal", { n: rules.goal }),
  ],

  seat({ view, reveal, peek }, seat) {
    const isPrivate = seat === view.seat && seat !== view.leader && view.phase !== "action" && !reveal;
    const gamblers = holdings(view, seat).map((holding) =>
      gamblerCard(holding.number, { ...holding, isHit: holding.number === reveal?.number }),
    );
    return [
      h(
        "div.front",
        view.laid[seat] ? card(reveal?.cards[seat] ?? view.cards[seat] ?? peek?.[seat] ?? null, isPrivate) : cardSlot(),
        h(
          "div.fates",
          h("small", t("gambler.fates")),
          h(
            "span",
            view.fates[seat].map((fate) => h("b", fate)),
          ),
        ),
      ),
      h("div.gang", gamblers),
    ];
  },

  centre({ view, names, reveal }) {
    const shown = reveal ?? ((view.phase === "action" && view.last_round) || false);
    return [
      numberLine(view, names, shown),
      h("div.bank", { "data-bank": true }, shown ? equation(shown) : lineKey(view)),
      h(
        "div.row",
        h(
          "div.fumble",
          { "data-pot": true },
          h("small", t("gambler.fumble")),
          h("span.row", pile(view.pot, 1), h("b", view.pot)),
        ),
        supply(view),
      ),
    ];
  },

  prompt(view) {
    const [only, other] = actions(view);
    const params = { n: view.cards[view.leader], coins: view.points[Number(view.seat)] };
    return t(`gambler.prompt.${only && !other ? only : view.phase}`, params);
  },

  tip(view) {
    const seat = Number(view.seat);
    const isRichest = view.points[seat] === Math.max(...view.points) && view.points[seat] > 3;
    if (view.phase === "action")
      return actions(view)
        .map((verb) => t(`gambler.tip.${verb}`))
        .join(" ");
    if (view.phase === "follow" && isRichest) return t("gambler.tip.richest");
    return t(`gambler.tip.${view.phase}`, { numbers: holdings(view, seat).map(({ number }) => number) });
  },

  claims(view, seat) {
    if (view.phase === "draft" || view.phase === "action") return [];
    const played = view.laid[seat] && seat !== view.leader ? view.fates[seat].map((fate) => `played ${fate}`) : [];
    return [[...played, ...view.forecast.sums.map((total) => `make ${total}`)]];
  },

  revealed(before, { history, pot, last_round }, paid) {
    const { points, changes, share } = /** @type {GamblerResult} */ (last_round);
    const unpaid = points.map((coins, seat) => coins - changes[seat] - share);
    return { ...before, history, laid: before.laid.map(() => true), ...(paid ? { points, pot } : { points: unpaid }) };
  },

  warning: (view) => view.phase === "follow" && view.forecast.is_jackpot_live && "gambler.moment.live",
};
