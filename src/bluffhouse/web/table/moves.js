// Moves: their notation, and the buttons that make them.

import { h } from "../ui/dom.js";

/** The numbers in a move's notation. @param {string} move */
export const numbersOf = (move) => move.split(" ").slice(1).map(Number);

/** The number of each of these moves that has the verb. @param {string[]} moves @param {string} verb */
export const choices = (moves, verb) => moves.filter((move) => move.startsWith(`${verb} `)).flatMap(numbersOf);

/** @param {Play} play @returns {(style: string, move: string, ...content: Child[]) => VNode} */
export function moveButtons(play) {
  return (style, move, ...content) => h(`button.${style}`, { "data-move": move, onclick: () => play(move) }, content);
}
