// The menu of games, each with the folder that draws it, and starting a table of one.

import { api } from "./api.js";
import { h } from "./dom.js";
import { keepTable, recall, tokensFor } from "./memory.js";
import { shows } from "./names.js";
import { has, t } from "./text.js";

/** @type {Menu} */
export let menu;
/** @type {Record<string, GameArt>} */
export const art = {};

export async function loadMenu() {
  menu = await api("GET", "games");
  await Promise.all(
    menu.games.map(async ({ name }) => {
      document.head.append(
        Object.assign(document.createElement("link"), { rel: "stylesheet", href: `game-${name}/style.css` }),
      );
      try {
        art[name] = (await import(`../game-${name}/index.js`)).default;
      } catch (error) {
        // A file did not arrive, or else the board of another package's game is broken, which spoils only that game.
        if (error instanceof TypeError) await new Promise(() => dispatchEvent(new Event("unloadable")));
        console.error(error);
      }
    }),
  );
  menu.games = menu.games.filter(({ name }) => art[name]);
}

/** @param {string} name */
export const entryFor = (name) => /** @type {MenuEntry} */ (menu.games.find((game) => game.name === name));

/** @param {string} game */
export const emblem = (game) => h("div.emblem.felt", { "aria-hidden": true }, art[game].emblem());

/** The key of the banner for the last of these events that has one. @param {string} game @param {GameEvent[]} events */
export const momentOf = (game, events) => events.map(({ kind }) => `${game}.moment.${kind}`).findLast(has);

/** The table with a round's cards face up, before or after its chips move.
 * @param {View} before @param {View} after @param {boolean} paid @returns {View} */
export const revealed = (before, after, paid) =>
  art[after.game.name].revealed?.(before, after, paid) ?? {
    ...before,
    history: after.history,
    ...(paid && { points: after.last_round?.points, pot: 0 }),
  };

/** The card values that this browser's owner has saved. @param {string} game @returns {Params | undefined} */
export const myBox = (game) => recall(`box.${game}`);

/** The table that this browser last chose. @param {string} game @returns {{ players: number, bot: string, box: boolean }} */
export function wishFor(game) {
  const { players } = entryFor(game);
  return { players: players.includes(3) ? 3 : players[0], bot: "casual", box: false, ...recall(`wish.${game}`) };
}

/** @param {string} game */
export const wishedRules = (game) => ({ ...entryFor(game).host_rules, ...(wishFor(game).box && myBox(game)) });

/** @param {{ players: number, bot: string }} wish */
export const againstBots = ({ players, bot }) => ["open", ...Array(players - 1).fill(bot)];

/** @param {string} id @param {string} invite @param {string} name */
export async function sitDown(id, invite, name) {
  const body = { name, invite, stand_by: true, beside: tokensFor(id) };
  const { token } = await api("POST", `tables/${id}/seats`, { body });
  keepTable(id, { tokens: [...new Set([...tokensFor(id), token])] });
  return token;
}

/**
 * Open a table and go there. Against bots alone, I sit down at once, with hints if I had them last time.
 * @param {string} game @param {string[]} seats @param {{ wait?: boolean, rules?: Params, guided?: boolean, record?: string }} [options]
 */
export async function openTable(game, seats, { wait = false, rules = wishedRules(game), guided = false, record } = {}) {
  const { id, invite } = await api("POST", record ? "continuations" : "tables", {
    body: { game, seats, rules, wait, record, pace: recall("pace", 1) },
  });
  if (seats.filter((seat) => seat === "open").length === 1) {
    const token = await sitDown(id, invite, [recall("name", ""), t("home.guest")].find(shows));
    if (recall("hints") && !guided) await api("PATCH", `tables/${id}/me`, { body: { hints: true }, token });
    keepTable(id, { guided, practice: guided || Boolean(record) });
  }
  location.hash = `#/t/${id}/${invite}`;
}
