// My finished games on this browser, and what their reviews add up to.

import { recall, remember } from "../shared/memory.js";
import { sum } from "../shared/numbers.js";

const KEPT = 200;
const GAMES_AT_ONCE = 20;
// Below these sample sizes, the page says nothing.
const FEWEST_GAMES = 3;

/**
 * @typedef {Pick<Judgement, "loss" | "theme">} Mark
 * @typedef {{ id: string, number: number, seat: number, game: string, marks?: Mark[], unaided?: number[] }} MyGame
 */

/** @returns {MyGame[]} */
export const myGames = () => recall("games", []);

/** @param {string | undefined} id @param {number} number */
export const myGame = (id, number) => myGames().find((each) => each.id === id && each.number === number);

/** How many moves a seat has made. @param {[number, string][]} history @param {number | null} seat */
const movesBy = (history, seat) => history.filter(([mover]) => mover === seat).length;

/** I am about to move, with no hint. A stand-in's moves never come by here. @param {string} id @param {Table} table */
export function noteMove(id, { games, seat, view }) {
  const { [`${id} ${games}`]: earlier = [], ...others } = recall("unaided", {});
  const recent = Object.entries(others).slice(1 - GAMES_AT_ONCE);
  remember("unaided", { ...Object.fromEntries(recent), [`${id} ${games}`]: [...earlier, movesBy(view.history, seat)] });
}

/** @param {string} id @param {number} number @param {number} seat @param {string} game */
export function noteGame(id, number, seat, game) {
  const unaided = recall("unaided", {})[`${id} ${number}`] ?? [];
  if (!myGame(id, number)) remember("games", [...myGames(), { id, number, seat, game, unaided }].slice(-KEPT));
}

/** @param {MyGame} played @param {RoundReview[]} rounds @param {[number, string][]} history */
export function noteReview({ id, number, seat, unaided }, rounds, history) {
  const mine = rounds
    .flatMap(({ decisions }) => decisions)
    .filter((each) => each.seat === seat && each.counts)
    .filter(({ ply }) => unaided?.includes(movesBy(history.slice(0, ply), seat)) ?? true);
  const marks = mine.map(({ loss, theme }) => ({ loss, theme }));
  remember(
    "games",
    myGames().map((each) => (each.id === id && each.number === number ? { ...each, marks } : each)),
  );
}

/** @param {Mark[]} marks */
const lossOf = (marks) => sum(marks.map(({ loss }) => loss));

/** The theme that has cost most, and how far it stands out from the next. @param {Mark[]} marks */
function largestLeak(marks) {
  const [first = [], second = []] = [...new Set(marks.map(({ theme }) => theme))]
    .map((theme) => marks.filter((mark) => theme && mark.theme === theme))
    .sort((a, b) => lossOf(b) - lossOf(a));
  if (!lossOf(first)) return undefined;
  const sigmas = (lossOf(first) - lossOf(second)) / Math.hypot(...[...first, ...second].map(({ loss }) => loss));
  const sureness = sigmas > 2 ? "sure" : sigmas > 1.3 ? "likely" : "unsure";
  return { theme: first[0].theme, n: first.length, share: Math.round((100 * lossOf(first)) / lossOf(marks)), sureness };
}

/** @param {string} game */
export function progress(game) {
  const games = myGames().flatMap((each) => (each.game === game && each.marks?.length ? [each.marks] : []));
  const marks = games.flat();
  const losses = games.map((each) => (100 * lossOf(each)) / each.length);
  return {
    games: games.length,
    n: marks.length,
    isEnough: games.length >= FEWEST_GAMES,
    losses,
    leak: largestLeak(marks),
  };
}
