// What the reviews of my finished games add up to.

import { themeInMark } from "../migrations.js";
import { sum } from "../ui/numbers.js";

// Below these sample sizes, the page says nothing.
const FEWEST_GAMES = 3;

/** @import { Mark } from "shapes" */

/** The chance to win that some graded decisions lost in all. @param {Mark[]} marks */
const lossOf = (marks) => sum(marks.map(({ loss }) => loss));

/** The theme on which my decisions have lost most, with how sure it is that it lost more than the next.
 * @param {Mark[]} marks */
function largestLeak(marks) {
  const [first = [], second = []] = [...new Set(marks.map(({ theme }) => theme))]
    .map((theme) => marks.filter((mark) => theme && mark.theme === theme))
    .sort((a, b) => lossOf(b) - lossOf(a));
  if (!lossOf(first)) return undefined;
  const sigmas = (lossOf(first) - lossOf(second)) / Math.hypot(...[...first, ...second].map(({ loss }) => loss));
  const sureness = sigmas > 2 ? "sure" : sigmas > 1.3 ? "likely" : "unsure";
  return { theme: first[0].theme, n: first.length, share: Math.round((100 * lossOf(first)) / lossOf(marks)), sureness };
}

/** Sum up my graded games of one kind: how many there are, the mean loss in each, and my largest leak.
 * @param {string} game @param {Entry[]} entries the latest first */
export function progress(game, entries) {
  const games = entries
    .filter(({ outcome }) => outcome.unrated !== "continued") // Its player knew the hidden cards.
    .flatMap(({ outcome }) => (outcome.game === game && outcome.marks?.length ? [outcome.marks] : []))
    .reverse();
  const marks = games.flat().map((mark) => ({ ...mark, theme: themeInMark(mark.theme) }));
  const losses = games.map((each) => (100 * lossOf(each)) / each.length);
  return {
    games: games.length,
    n: marks.length,
    isEnough: games.length >= FEWEST_GAMES,
    losses,
    leak: largestLeak(marks),
  };
}
