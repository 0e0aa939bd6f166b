// The rounds that made a game, by its chips. The coach's review goes by chances instead.

import { art } from "../ui/games.js";
import { t } from "../ui/text.js";

/** The round from which the winner led to the end. @param {View} view @param {Result[]} results @param {string[]} names */
function turningPoint({ winners }, results, names) {
  const [line] = winners;
  const leads = (/** @type {Result} */ { points }) => points.every((n, seat) => seat === line || n < points[line]);
  const from = results.findLastIndex((result) => !leads(result)) + 1;
  const step = Math.min(from, results.length - 1);
  const params = { round: results[step].round, seat: line };
  return (
    winners.length === 1 && {
      step,
      line,
      sign: "★",
      text: t(from > step ? "end.snatched" : "end.turning-point", params, names),
    }
  );
}

/** The bluff, or the lie about a card, that won most. @param {Table} table @param {Result[]} results @param {string[]} names */
function largestBluff(table, results, names) {
  const { gain, bluffer } = art[table.view.game.name];
  const hasLied = (/** @type {Params} */ result, /** @type {number} */ seat) => {
    const own = table.talk.filter(
      ({ player, game, round }) => player === table.seats[seat] && game === table.games && round === result.round,
    );
    const claim = own.findLast((remark) => remark.claim?.startsWith("played"))?.claim;
    return claim && claim !== `played ${result.cards?.[seat]}`;
  };
  const bluffs = results.flatMap((result, step) =>
    names.flatMap((_, line) => {
      const n = gain?.(result, line) ?? 0;
      const key = bluffer?.(result) === line ? "end.bluff" : hasLied(result, line) && "end.lie";
      return key && n > 0
        ? [{ n, step, line, sign: "!", text: t(key, { round: result.round, seat: line, n }, names) }]
        : [];
    }),
  );
  return bluffs.sort((a, b) => b.n - a.n)[0];
}

/** @param {Table} table @param {Result[]} results @param {string[]} names @returns {ChartMark[]} */
export function highlights(table, results, names) {
  if (!results.length) return [];
  return [turningPoint(table.view, results, names), largestBluff(table, results, names)].flatMap((mark) => mark || []);
}

/** The seats from first to last. Those that nothing sets apart share a place. @param {View} view */
export function ranking({ points, winners }) {
  const scores = points.map((n, seat) => (winners.includes(seat) ? Number.MAX_SAFE_INTEGER : n));
  return scores
    .map((score, seat) => ({ seat, place: 1 + scores.filter((other) => other > score).length }))
    .sort((a, b) => a.place - b.place);
}
