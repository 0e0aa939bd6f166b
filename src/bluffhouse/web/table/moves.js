// Moves: their notation, and the buttons that make them.

import { h } from "../ui/dom.js";

/** The numbers in a move's notation, such as 2 and 6 in `roll 2 6`. @param {string} move */
export const numbersOf = (move) => move.split(" ").slice(1).map(Number);

/** The numbers of those moves that have a verb, such as the amounts of all legal bets.
 * @param {string[]} moves @param {string} verb */
export const choices = (moves, verb) => moves.filter((move) => move.startsWith(`${verb} `)).flatMap(numbersOf);

/** Make a function that draws a button for a move, which plays it when tapped.
 * @param {Play} play @returns {(style: string, move: string, ...content: Child[]) => VNode} */
export function moveButtons(play) {
  return (style, move, ...content) => h(`button.${style}`, { "data-move": move, onclick: () => play(move) }, content);
}
