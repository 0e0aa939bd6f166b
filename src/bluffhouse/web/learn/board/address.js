// All that is on an analysis board stands in its address, as a JSON array in base64. To keep it short, it has only the
// rules that differ from the defaults, and lists each different move once: a line then takes one character a move.

import { boardInOldLink } from "../../migrations.js";
import { changesFrom } from "../../play/new-table.js";
import { api } from "../../ui/api.js";
import { h } from "../../ui/dom.js";
import { entryFor } from "../../ui/games.js";
import { t } from "../../ui/text.js";

const FIRST_MOVE_CODE = 35; // "#", just past the signs that JSON would escape first.

/** The address of an analysis board. It ends in a letter, since chat programs cut other signs off a link.
 * @param {BoardSetup} setup */
export function boardAddress({ game, players, rules = {}, position, moves, at, rivals = [], locks = [] }) {
  const words = [...new Set([moves, ...locks.map((lock) => lock.moves)].flat())];
  const spell = (/** @type {string[]} */ line) =>
    String.fromCharCode(...line.map((move) => FIRST_MOVE_CODE + words.indexOf(move)));
  const houseRules = changesFrom(rules, entryFor(game)?.rules ?? {});
  const fixed = locks.map((lock) => [spell(lock.moves), lock.mix]);
  const packed = [game, players, houseRules, position, words.join(), spell(moves), at, rivals, fixed];
  const bytes = String.fromCharCode(...new TextEncoder().encode(JSON.stringify(packed)));
  return `#/board/${btoa(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}/x`;
}

/** The analysis board that an address holds, or nothing if the address was cut short.
 * @param {string} text the packed part of the address @returns {BoardSetup | undefined} */
export function boardInAddress(text) {
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const packed = JSON.parse(new TextDecoder().decode(bytes));
    if (!Array.isArray(packed)) return boardInOldLink(packed);
    const [game, players, rules, position, joinedWords, line, at, rivals, fixed] = packed;
    const words = joinedWords.split(",");
    const read = (/** @type {string} */ codes) => [...codes].map((code) => words[code.charCodeAt(0) - FIRST_MOVE_CODE]);
    const locks = fixed.map((/** @type {Json} */ [moves, mix]) => ({ moves: read(moves), mix }));
    return { game, players, rules, position, moves: read(line), at, rivals, locks };
  } catch {
    return undefined;
  }
}

/** Draw the button that opens a record on the analysis board. @param {string} record @param {number} ply the moves made */
export function boardButton(record, ply) {
  const onclick = async () => {
    location.hash = boardAddress(await api("POST", "boards", { body: { record, ply } }));
  };
  return h("button", { onclick }, t("board.open"));
}
