// How All In is drawn.

import { h } from "../shared/dom.js";
import { sum } from "../shared/numbers.js";
import { card, cardSlot, pile } from "../shared/pieces.js";
import { t } from "../shared/text.js";
import { chanceControls, controls, HIGHEST_CARD } from "./controls.js";
import { tray } from "./dice.js";
import { guide } from "./guide.js";
import { fullHands, threat } from "./hands.js";
import { gain, news, summary } from "./news.js";
import { setup } from "./setup.js";

/** @import { AllInResult, AllInView } from "shapes" */

/** Whether a seat has been knocked out of the game. @param {AllInView} view @param {number} seat */
const isOut = (view, seat) => !view.living.includes(seat);

/** The end of the prompt's message key, by which bets and answers are legal. @param {AllInView} view */
function promptKey({ legal_moves }) {
  const may = (/** @type {string} */ verb) => legal_moves.some((move) => move.startsWith(verb));
  if (may("fold")) return may("all-in") ? "short" : may("bet") ? "answer" : "closed";
  return may("check") ? "check" : "bet";
}

/** The step of a reveal at which a seat's card turns: first all that folded, then the others, the winners last.
 * @param {AllInResult} result @param {number} seat */
function beatOf({ cards, folded, winners }, seat) {
  const losers = [...cards.keys()].filter((each) => cards[each] && !folded.includes(each) && !winners.includes(each));
  if (folded.includes(seat) || !cards[seat]) return 1;
  return Number(folded.length > 0) + 1 + (winners.includes(seat) ? losers.length : losers.indexOf(seat));
}

/** A scene as the seats show it. A finished game keeps its last round on the felt.
 * @param {Scene<AllInView, AllInResult>} scene @returns {Scene<AllInView, AllInResult>} */
function withRoundShown(scene) {
  const { view } = scene;
  const reveal = scene.reveal ?? ((view.is_over && view.last_round) || undefined);
  return reveal ? { ...scene, reveal, view: { ...view, roll: reveal.roll, folded: reveal.folded } } : scene;
}

/** How a seat's card lies: its number if the viewer knows that, and whether it has turned or is above the total.
 * @param {Scene<AllInView, AllInResult>} scene @param {number} seat */
function laidCard({ view, reveal, peek, beat = Infinity }, seat) {
  const isTurned = reveal !== undefined && beatOf(reveal, seat) <= beat;
  const isMine = seat === view.seat && !isTurned;
  const secret = peek?.[seat] ?? (isMine ? view.card : null);
  const unturned = view.laid[seat] ? secret : null;
  const number = isTurned ? reveal.cards[seat] : unturned;
  return { number, isTurned, isMine, isOver: number !== null && view.roll.length > 0 && number > sum(view.roll) };
}

/** The end of the key for what has become of a seat in this round, if anything has.
 * @param {Scene<AllInView, AllInResult>} scene @param {number} seat */
function fateOf(scene, seat) {
  const { view, reveal } = scene;
  if (isOut(view, seat)) return "out";
  if (view.folded.includes(seat)) return "folded";
  if (!reveal && view.points[seat] === 0 && view.stakes[seat] > 0) return "all-in-now";
  return laidCard(scene, seat).isOver ? "over" : undefined;
}

/** @type {GameArt<AllInView, AllInResult>} */
export default {
  guide,
  controls,
  chanceControls,
  isOut,
  news,
  summary,
  gain,
  details: fullHands,
  hasScorepad: true,
  setup,

  tunes: {
    "all-in": [[196, 196, 262, 392], 0.13, "sawtooth"],
    bluff: [[784, 740, 784, 988], 0.09],
    caught: [[880, 622, 880, 622], 0.11, "square"],
  },

  beats: (result) => Math.max(...result.cards.map((_, seat) => beatOf(result, seat))),

  bluffer: ({ story, winners }) => (story.some(({ code }) => code.endsWith(".bluff")) ? winners[0] : undefined),

  reason: ({ round, points, winners, game }) =>
    t(`all-in.reason.${round < game.rules.rounds && points[winners[0]] ? "last" : "most"}`, {
      n: points[winners[0]],
      round,
    }),

  tieBreak: () => t("all-in.reason.tie-break"),

  ahead: (view, seat) =>
    view.phase === "bet" && !view.folded.includes(seat) && view.points[seat] > 0
      ? { fold: ["check", "fold"], call: ["check", "call"] }
      : /** @type {Record<string, string[]>} */ ({}),

  facts({ round, cap, game: { rules } }) {
    const { rounds } = rules;
    return [
      h("span", { title: t("all-in.explain.round", { rounds }) }, t("round.of", { round, rounds })),
      h("span", { title: t("all-in.explain.cap", { n: cap }) }, t("all-in.cap", { n: cap })),
    ];
  },

  /** Draw what lies in front of a seat: its card, and which of its cards could beat mine. */
  seat(whole, seat) {
    const scene = withRoundShown(whole);
    const { number, isTurned, isMine, isOver } = laidCard(scene, seat);
    const hasFolded = scene.view.folded.includes(seat);
    return [
      h(
        "div.front",
        { class: { folded: hasFolded, bust: isTurned && isOver && !hasFolded }, title: t("all-in.explain.card") },
        scene.view.laid[seat] || number !== null ? card(number, isMine) : cardSlot(),
      ),
      threat(scene, seat),
    ];
  },

  /** Draw a seat's stake, and whether it has folded, is all in, is too high or is out. */
  tags(whole, seat) {
    const scene = withRoundShown(whole);
    const [name, n] = [scene.names[seat], scene.view.stakes[seat]];
    const fate = fateOf(scene, seat);
    const props = { key: fate, class: { now: fate === "over" || fate === "all-in-now" } };
    return [
      n > 0 &&
        h("span.tag.stake", { key: "stake", title: t("all-in.explain.stake", { name, n }) }, t("all-in.staked", { n })),
      fate && h("span.tag", { ...props, title: t(`all-in.explain.${fate}`, { name }) }, t(`all-in.${fate}`)),
    ];
  },

  /** Draw the middle of the felt: the dice in their tray, their total, and the pot. */
  centre(scene) {
    const { roll, round, dice, pot } = withRoundShown(scene).view;
    const total = roll.length
      ? h("strong.total", { key: round, title: t("all-in.explain.total") }, t("all-in.sum", { n: sum(roll) }))
      : dice > 0 &&
        h("strong", { title: t("all-in.limit", { dice, n: HIGHEST_CARD[dice] }) }, t("all-in.to-roll", { n: dice }));
    const potProps = { "data-pot": true, title: t("all-in.explain.pot") };
    return h(
      "div.middle",
      tray(roll, round),
      h("div.amounts", total, h("div.pot", potProps, pile(pot, 3), h("strong", t("all-in.pot", { n: pot })))),
    );
  },

  /** The sentence that tells the seat to move what it must decide. */
  prompt(view) {
    const seat = Number(view.seat);
    const params = {
      n: Math.min(view.level - view.stakes[seat], view.points[seat]),
      card: view.card,
      total: sum(view.roll),
      dice: view.dice,
    };
    return t(
      `all-in.prompt.${view.phase === "bet" ? promptKey(view).replace("closed", "answer") : view.phase}`,
      params,
    );
  },

  /** A newcomer's advice for the present decision. */
  tip(view) {
    if (view.phase !== "bet") return t(`all-in.tip.${view.phase}`);
    const total = sum(view.roll);
    const gap = total - Number(view.card);
    const key = gap < 0 ? "over" : gap <= 1 ? "close" : "under";
    const advice = key === "under" ? "" : ` ${t(`all-in.tip-${key}.${promptKey(view)}`)}`;
    return t(`all-in.tip.${key}`, { card: view.card, total }) + advice;
  },

  // Every card that the others think I might have laid, in an order that they could work out too.
  /** The cards that a seat can claim to have laid: the likeliest, and then the others. */
  claims(view, seat) {
    if (!view.laid[seat] || view.folded.includes(seat)) return [];
    const allowed = view.hands[seat].filter((n) => n <= HIGHEST_CARD[view.dice]);
    const hand = allowed.length ? allowed : view.hands[seat];
    const total = sum(view.roll) || 3.5 * view.dice;
    const best = hand.filter((n) => n <= total).slice(-3);
    return [best, hand.filter((n) => !best.includes(n))].map((cards) => cards.map((n) => `played ${n}`));
  },

  /** The view of a finished round with its cards on the table, before or after the pot is paid out. */
  revealed(before, { last_round: result, history }, paid) {
    const { roll, cards, folded, stakes, winners, share, carried, points } = /** @type {AllInResult} */ (result);
    return {
      ...before,
      laid: cards.map(Boolean),
      history,
      roll,
      folded,
      stakes: stakes.map((stake) => (paid ? 0 : stake)),
      pot: paid ? carried : carried + share * winners.length,
      points: points.map((n, seat) => (paid || !winners.includes(seat) ? n : n - share)),
    };
  },
};
