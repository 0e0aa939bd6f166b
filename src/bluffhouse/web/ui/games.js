// The menu of games, each with the folder that draws it, and starting a table of one.

import { me } from "../me/profile.js";
import { api } from "./api.js";
import { h } from "./dom.js";
import { loadModule, loadStyle } from "./files.js";
import { keepTable, readStored, tokensFor } from "./storage.js";
import { hasText, t } from "./text.js";

/** @type {Menu} */
export let menu;
/** @type {Record<string, GameArt>} */
export const art = {};

/** The seconds that bots take at the normal speed. */
export const PACE = 0.3;

export async function loadMenu() {
  menu = await api("GET", "games");
}

/** @type {Promise<unknown> | undefined} */
let boards;

/** A module that draws tables, once all that they need is there. @template T @param {Promise<T>} module */
export async function withBoards(module) {
  const styles = [
    "table/table",
    "table/moments",
    "table/action-panel",
    "play/lobby",
    "learn/style",
    "learn/board/style",
  ];
  const board = async (/** @type {MenuEntry} */ { name }) => {
    // If the board of another package's game is broken, that spoils only that game.
    const [loaded] = await Promise.all([
      loadModule(import(`../game-${name}/index.js`)).catch(console.error),
      loadStyle(`game-${name}/style.css`),
    ]);
    if (loaded) art[name] = loaded.default;
    else menu.games = menu.games.filter((game) => game.name !== name);
  };
  boards ??= Promise.all([...styles.map((name) => loadStyle(`${name}.css`)), ...menu.games.map(board)]);
  return (await Promise.all([loadModule(module), boards]))[0];
}

/** @param {string} name */
export const entryFor = (name) => /** @type {MenuEntry} */ (menu.games.find((game) => game.name === name));

/** @param {string} game */
export const poster = (game) =>
  h(
    "div.poster.felt",
    entryFor(game)?.has_poster && h("img", { src: `game-${game}/poster.svg`, alt: "" }),
    h("span", { "aria-hidden": true }, t(`${game}.name`)),
  );

/** The key of the banner for the last of these events that has one. @param {string} game @param {GameEvent[]} events */
export const momentOf = (game, events) => events.map(({ kind }) => `${game}.moment.${kind}`).findLast(hasText);

/** The table with a round's cards face up, before or after its chips move.
 * @param {View} before @param {View} after @param {boolean} paid @returns {View} */
export const revealed = (before, after, paid) =>
  art[after.game.name].revealed?.(before, after, paid) ?? {
    ...before,
    history: after.history,
    ...(paid && { points: after.last_round?.points, pot: 0 }),
  };

/** The card values that this browser's owner has saved. @param {string} game @returns {Params | undefined} */
export const myBox = (game) => readStored(`box.${game}`);

/** The table that this browser last chose. @param {string} game @returns {{ players: number, bot: string, box: boolean, rules?: Params }} */
export function tableChoice(game) {
  const { players } = entryFor(game);
  return { players: players.includes(3) ? 3 : players[0], bot: "casual", box: false, ...readStored(`wish.${game}`) };
}

/** @param {string} game */
export function chosenRules(game) {
  const { rules, box } = tableChoice(game);
  return { ...entryFor(game).host_rules, ...rules, ...(box && myBox(game)) };
}

/** @param {{ players: number, bot: string }} wish */
export const againstBots = ({ players, bot }) => ["open", ...Array(players - 1).fill(bot)];

/** @param {string} id @param {string} invite @param {{ name: string, portrait?: string }} who */
export async function sitDown(id, invite, who) {
  const body = { ...who, invite, stand_by: true, beside: tokensFor(id) };
  const { token } = await api("POST", `tables/${id}/seats`, { body });
  keepTable(id, { tokens: [...new Set([...tokensFor(id), token])] });
  return token;
}

/**
 * Open a table and go there. Against bots alone, I sit down at once, with hints if I had them last time.
 * @param {string} game @param {string[]} seats @param {{ wait?: boolean, rules?: Params, guided?: boolean, record?: string }} [options]
 */
export async function openTable(game, seats, { wait = false, rules = chosenRules(game), guided = false, record } = {}) {
  withBoards(import("../play/table-screen.js"));
  const { id, invite } = await api("POST", record ? "continuations" : "tables", {
    body: { game, seats, rules, wait, record, pace: PACE * readStored("pace", 1) },
  });
  if (seats.filter((seat) => seat === "open").length === 1) {
    const token = await sitDown(id, invite, me());
    if (readStored("hints") && !guided) await api("PATCH", `tables/${id}/me`, { body: { hints: true }, token });
    keepTable(id, { guided });
  }
  location.hash = `#/t/${id}/${invite}`;
}
