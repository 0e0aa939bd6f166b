// How Gambler × Gamble! is drawn.

import { h } from "../shared/dom.js";
import { choices } from "../shared/moves.js";
import { sum } from "../shared/numbers.js";
import { card, cardSlot } from "../shared/pieces.js";
import { t } from "../shared/text.js";
import { belongings, cardTable } from "./cards.js";
import { controls } from "./controls.js";
import { guide } from "./guide.js";
import { news, signed, summary } from "./news.js";
import { numberLine } from "./number-line.js";
import { setup } from "./setup.js";

/** @import { GamblerResult, GamblerView } from "shapes" */

/** The step of a reveal at which a seat's card turns. The leader's lies open, and the others turn clockwise.
 * @param {GamblerResult} result @param {number} seat */
const beatOf = ({ cards, leader }, seat) => (seat - leader + cards.length) % cards.length;

const COMMON_FATES = 2; // Everyone owns the 0 and the 1.

/** Draw the corner above the line's sums. Once the cards turn, it adds them up, and then any nudge.
 * @param {Scene<GamblerView, GamblerResult>} scene */
function runningSum({ view, reveal, beat = Infinity }) {
  const result = reveal ?? (view.phase === "action" ? view.last_round : null);
  const turned = result?.cards.filter((_, seat) => beatOf(result, seat) <= beat) ?? [];
  const nudge = result && beat >= result.cards.length ? result.nudge : 0;
  const total = sum(turned) + nudge;
  return h(
    "div.running-sum",
    { "data-bank": true, title: t("gambler.explain.sum") },
    nudge !== 0 && h("small", t("gambler.nudge"), " ", nudge > 0 ? "+1" : "−1"),
    h("small", t("gambler.sum")),
    result && h("b", { key: total, "data-sum": true }, signed(total)),
  );
}

/** Which of the verbs `buy` and `flip` the leader can use now. @param {GamblerView} view */
const possibleActions = (view) => ["buy", "flip"].filter((verb) => choices(view.legal_moves, verb).length);

/** @type {GameArt<GamblerView, GamblerResult>} */
export default {
  guide,
  controls,
  cardTable,
  summary,
  news,
  details: belongings,
  hasScorepad: true,
  setup,

  tunes: {
    spent: [[988, 1319], 0.08],
    fumble: [[311, 294, 277, 220], 0.16, "sawtooth"],
    jackpot: [[523, 659, 784, 1047, 1319, 1568, 2093, 1568, 2093], 0.08, "square"],
  },

  beats: ({ cards, nudge }) => cards.length - 1 + Math.abs(nudge),

  gain: ({ changes, share }, seat) => changes[seat] + share,

  isFeast: ({ outcome }) => outcome === "jackpot",

  /** The sentence that says why the winners of a finished game have won. */
  reason({ last_round, points, winners, game }) {
    const { outcome, number, out_of_rounds } = /** @type {GamblerResult} */ (last_round);
    const n = points[winners[0]];
    const isTied = points.filter((coins) => coins === n).length > winners.length;
    const key = outcome === "jackpot" ? outcome : isTied ? "fewer" : out_of_rounds ? "most" : "goal";
    return t(`gambler.reason.${key}`, { n, number, goal: game.rules.goal });
  },

  tieBreak: () => t("gambler.reason.tie-break"),

  ahead: (view, seat) =>
    view.phase === "follow" && seat === view.leader && view.points[seat] > 0
      ? { leave: ["nudge 0"] }
      : /** @type {Record<string, string[]>} */ ({}),

  goal: (view) => view.game.rules.goal,

  facts: ({ round, pot, game: { rules } }) => [
    round
      ? t(rules.max_rounds - round < 10 ? "round.of" : "round.number", { round, rounds: rules.max_rounds })
      : h("span", { title: t("gambler.explain.draft") }, t("gambler.draft")),
    h(
      "span",
      { title: t("gambler.explain.goal", { n: rules.goal, rounds: rules.max_rounds }) },
      t("gambler.race", { n: rules.goal }),
    ),
    pot > 0 &&
      h("span", { title: t("gambler.explain.fumble-card", { n: pot }) }, t("gambler.waiting-coins", { n: pot })),
  ],

  /** Draw the fate card that a seat has laid. */
  seat({ view, reveal, peek, beat = Infinity }, seat) {
    const turned = reveal && beatOf(reveal, seat) <= beat ? reveal.cards[seat] : null;
    const isPrivate = seat === view.seat && seat !== view.leader && view.phase !== "action" && turned === null;
    return h(
      "div.front",
      { title: t("gambler.explain.card") },
      view.laid[seat] ? card(turned ?? view.cards[seat] ?? peek?.[seat] ?? null, isPrivate) : cardSlot(),
    );
  },

  /** Draw the higher fate cards that a seat owns, unless its card is in sight or its hand is. */
  tags({ view, names, reveal }, seat) {
    const cards = view.fates[seat].slice(COMMON_FATES);
    if (!cards.length || reveal || view.cards[seat] !== null || seat === view.seat) return null;
    const title = t("gambler.explain.higher", { name: names[seat], cards });
    return h("span.tag.higher", { key: "higher", title }, t("gambler.higher", { cards }));
  },

  centre: (scene, near) => [runningSum(scene), numberLine(scene, near)],

  /** The sentence that tells the seat to move what it must decide. */
  prompt(view) {
    const [only, other] = possibleActions(view);
    return t(`gambler.prompt.${only && !other ? only : view.phase}`);
  },

  /** A newcomer's advice for the present decision. */
  tip(view) {
    const seat = Number(view.seat);
    const isRichest = view.points[seat] === Math.max(...view.points) && view.points[seat] > 3;
    if (view.phase === "follow" && isRichest) return t("gambler.tip.richest");
    return t(`gambler.tip.${view.phase}`);
  },

  /** What a seat can claim to have laid, and which sums it can call for. */
  claims(view, seat) {
    if (view.phase === "draft" || view.phase === "action") return [];
    const played = view.laid[seat] && seat !== view.leader ? view.fates[seat].map((fate) => `played ${fate}`) : [];
    return [[...played, ...view.forecast.sums.map((total) => `make ${total}`)]];
  },

  /** The view of a finished round with its cards on the table, before or after the coins are paid. */
  revealed(before, { history, pot, last_round }, paid) {
    const { points, changes, share } = /** @type {GamblerResult} */ (last_round);
    const unpaid = points.map((coins, seat) => coins - changes[seat] - share);
    return { ...before, history, laid: before.laid.map(() => true), ...(paid ? { points, pot } : { points: unpaid }) };
  },

  warning: (view) => view.phase === "follow" && view.forecast.is_jackpot_live && "gambler.moment.live",
};
