// My finished games on this browser, and what their reviews add up to.

import { recall, remember } from "../shared/memory.js";
import { sum } from "../shared/numbers.js";

const KEPT = 200;
// Below these sample sizes, the page says nothing.
const FEWEST_GAMES = 3;
const FEWEST_ON_A_THEME = 15;
const FEWEST_TELLS = 20;
const LEAK = 0.01;
const SIGMAS = 3;

/**
 * @typedef {Pick<Judgement, "loss" | "theme" | "tells">} Mark
 * @typedef {{ id: string, number: number, seat: number, game: string, marks?: Mark[] }} MyGame
 */

/** @returns {MyGame[]} */
export const myGames = () => recall("games", []);

/** @param {string | undefined} id @param {number} number */
export const myGame = (id, number) => myGames().find((each) => each.id === id && each.number === number);

/** @param {string} id @param {number} number @param {number} seat @param {string} game */
export function noteGame(id, number, seat, game) {
  if (!myGame(id, number)) remember("games", [...myGames(), { id, number, seat, game }].slice(-KEPT));
}

/** @param {MyGame} played @param {RoundReview[]} rounds */
export function noteReview({ id, number, seat }, rounds) {
  const mine = rounds.flatMap(({ decisions }) => decisions).filter((each) => each.seat === seat && each.counts);
  const marks = mine.map(({ loss, theme, tells }) => ({ loss, theme, tells }));
  remember(
    "games",
    myGames().map((each) => (each.id === id && each.number === number ? { ...each, marks } : each)),
  );
}

/** @param {Mark[]} marks */
const lossOf = (marks) => sum(marks.map(({ loss }) => loss));

/** @param {string} game */
export function progress(game) {
  const games = myGames().flatMap((each) => (each.game === game && each.marks?.length ? [each.marks] : []));
  const marks = games.flat();
  const leaks = [...new Set(marks.map(({ theme }) => theme))]
    .map((theme) => ({ theme, own: marks.filter((mark) => mark.theme === theme) }))
    .filter(({ theme, own }) => theme && own.length >= FEWEST_ON_A_THEME && lossOf(own) / own.length >= LEAK)
    .sort((a, b) => lossOf(b.own) - lossOf(a.own))
    .map(({ theme, own }) => ({ theme, n: own.length, loss: ((100 * lossOf(own)) / own.length).toFixed(1) }));
  const tells = marks.flatMap((mark) => mark.tells);
  const habits = [...new Set(tells.map(({ kind }) => kind))].flatMap((tell) => {
    const own = tells.filter(({ kind }) => kind === tell);
    const did = own.filter((each) => each.did).length;
    const expected = sum(own.map((each) => each.expected));
    const spread = Math.sqrt(sum(own.map((each) => each.expected * (1 - each.expected))));
    const isClear = own.length >= FEWEST_TELLS && Math.abs(did - expected) > SIGMAS * spread;
    return isClear ? [{ tell, n: own.length, did, expected: Math.round(expected) }] : [];
  });
  const losses = games.map((each) => (100 * lossOf(each)) / each.length);
  return {
    games: games.length,
    n: marks.length,
    isEnough: games.length >= FEWEST_GAMES,
    losses,
    leak: leaks.at(0),
    habits,
  };
}
