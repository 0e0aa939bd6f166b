// How a finished game went: the ranking, the reason, and the rounds that made it.
// These go by chips. The coach's review goes by chances instead.

import { resignationText, resignedSeats } from "../table/log.js";
import { art } from "../ui/games.js";
import { standInNames } from "../ui/names.js";
import { t } from "../ui/text.js";

/** The seats from first to last, each with its place. @param {number[]} places by seat */
export const ranking = (places) => places.map((place, seat) => ({ seat, place })).sort((a, b) => a.place - b.place);

/** The game's rule for seats with equal points, if it has set two apart who neither won nor resigned.
 * @param {Scene} scene @param {number[]} places by seat */
export function tieBreakText(scene, places) {
  const { points, winners, game } = scene.view;
  const rest = [...places.keys()].filter((seat) => !winners.includes(seat) && !resignedSeats(scene).includes(seat));
  const isNeeded = rest.some((one) =>
    rest.some((other) => points[one] === points[other] && places[one] < places[other]),
  );
  return isNeeded ? art[game.name].tieBreak?.() : undefined;
}

/** The sentence that says why the winners have won. The game's own would be false once a seat has resigned.
 * @param {Scene} scene */
export function reasonText(scene) {
  const { view, names } = scene;
  const seats = resignedSeats(scene);
  if (!seats.length) return art[view.game.name].reason?.(view) ?? "";
  const isLastOneLeft = seats.length === names.length - 1;
  return isLastOneLeft ? resignationText(scene) : t("resign.best-of-rest", { seats }, names);
}

/** The chart's mark for the round from which a lone winner led to the end. @param {Scene} scene @param {Result[]} results
 * @returns {ChartMark[]} one, or none */
function turningPoint(scene, results) {
  const { winners } = scene.view;
  if (winners.length !== 1 || resignedSeats(scene).length) return [];
  const [winner] = winners;
  const leads = (/** @type {Result} */ { points }) => points.every((n, seat) => seat === winner || n < points[winner]);
  const from = results.findLastIndex((result) => !leads(result)) + 1;
  const step = Math.min(from, results.length - 1);
  const params = { round: results[step].round, seat: winner };
  return [
    { step, line: winner, sign: "★", text: t(from > step ? "end.snatched" : "end.turning-point", params, scene.names) },
  ];
}

/** Whether a seat's last claim about its card in a round was false. @param {Table} table @param {Params} result @param {number} seat */
function hasLied(table, result, seat) {
  const own = table.talk.filter(
    ({ player, game, round }) => player === table.seats[seat] && game === table.games && round === result.round,
  );
  const claim = own.findLast((remark) => remark.claim?.startsWith("played"))?.claim;
  return Boolean(claim) && claim !== `played ${result.cards?.[seat]}`;
}

/** The chart's mark for the bluff, or the lie about a card, that won most.
 * @param {Table} table @param {Pick<Scene, "view" | "names" | "standInMoves">} scene @param {Result[]} results
 * @returns {(ChartMark & { n: number })[]} one, or none. `n` is what it won. */
export function largestBluff(table, { view, names, standInMoves = [] }, results) {
  const { gain, bluffer } = art[view.game.name];
  const bluffs = results.flatMap((result, step) =>
    names.flatMap((_, seat) => {
      const n = gain?.(result, seat) ?? 0;
      const isBluff = bluffer?.(result) === seat;
      if (n <= 0 || !(isBluff || hasLied(table, result, seat))) return [];
      const lastOwnMove = view.history.slice(0, result.moves).findLastIndex(([mover]) => mover === seat);
      const who = isBluff && standInMoves.includes(lastOwnMove) ? standInNames(names) : names;
      const text = t(isBluff ? "end.bluff" : "end.lie", { round: result.round, seat, n }, who);
      return [{ n, step, line: seat, sign: "!", text }];
    }),
  );
  return bluffs.sort((a, b) => b.n - a.n).slice(0, 1);
}

/** The marks on a finished game's chart: its turning point, and its largest bluff.
 * @param {Table} table @param {Scene} scene @param {Result[]} results @returns {ChartMark[]} */
export function highlights(table, scene, results) {
  return results.length ? [...turningPoint(scene, results), ...largestBluff(table, scene, results)] : [];
}
