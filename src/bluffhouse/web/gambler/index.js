// How Gambler × Gamble! is drawn.

import { h } from "../shared/dom.js";
import { card, cardSlot, pile } from "../shared/pieces.js";
import { t } from "../shared/text.js";
import { cardTable, gamblerCard, holdings, supply } from "./cards.js";
import { controls } from "./controls.js";
import { lineKey, numberLine, reach } from "./number-line.js";

/**
 * @typedef {Result & { nudge: number, number: number, outcome: string, holders: number[] }} GamblerResult
 * @typedef {View & { last_round: GamblerResult, gamblers: number[][], lucky: number[][], fates: number[][],
 *   supply: [number, number][], cards: (number | null)[] }} GamblerView
 */

/** @param {GamblerResult} result */
function equation({ cards, nudge, number }) {
  const shift = nudge ? ` ${nudge > 0 ? "+" : "−"} 1 (${t("gambler.nudge")})` : "";
  return h("p.equation", `${cards.join(" + ")}${shift} = `, h("b", number));
}

/** The sums that everyone can see are possible. @param {GamblerView} view */
const openReach = (view) =>
  reach({ ...view, cards: view.cards.map((fate, seat) => (seat === view.leader ? fate : null)) });

/** @type {GameArt<GamblerView, GamblerResult>} */
export default {
  guide: { players: 3, rules: { goal: 12, max_rounds: 7 } },
  controls,
  cardTable,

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
        view.laid[seat] ? card(view.cards[seat] ?? peek?.[seat] ?? null, isPrivate) : cardSlot(),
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

  centre(scene) {
    const { view, reveal } = scene;
    const shown = reveal ?? (view.phase === "action" && view.last_round);
    return [
      numberLine(scene),
      h("div.bank", { "data-bank": true }, shown ? equation(shown) : lineKey()),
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

  prompt: (view) =>
    t(`gambler.prompt.${view.phase}`, { n: view.cards[view.leader], coins: view.points[Number(view.seat)] }),

  tip(view) {
    const seat = Number(view.seat);
    const isRichest = view.points[seat] === Math.max(...view.points) && view.points[seat] > 3;
    if (view.phase === "follow" && isRichest) return t("gambler.tip.richest");
    return t(`gambler.tip.${view.phase}`, { numbers: holdings(view, seat).map(({ number }) => number) });
  },

  claims(view, seat) {
    if (view.phase === "draft" || view.phase === "action") return [];
    const played = view.laid[seat] && seat !== view.leader ? view.fates[seat].map((fate) => `played ${fate}`) : [];
    return [
      ...played,
      ...openReach(view)
        .sums.sort((a, b) => a - b)
        .map((total) => `make ${total}`),
    ];
  },

  revealed: (before, after, paid) => ({
    ...before,
    history: after.history,
    cards: after.last_round.cards,
    laid: before.laid.map(() => true),
    ...(paid && { points: after.last_round.points, pot: after.pot }),
  }),

  moment({ view, reveal, paid }) {
    if (reveal) return paid && reveal.outcome !== "hit" ? `gambler.moment.${reveal.outcome}` : null;
    if (view.phase !== "follow") return null;
    const { sums, nudged } = openReach(view);
    const jackpot = view.points.flatMap((_, seat) => holdings(view, seat)).find(({ pays }) => pays === null);
    return jackpot && [...sums, ...nudged].includes(jackpot.number) ? "gambler.moment.live" : null;
  },
};
