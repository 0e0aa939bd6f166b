// The menu of games, each with the folder that draws it, and starting a table of one.

import { api, randomKey } from "./api.js";
import { h } from "./dom.js";
import { keepTable, recall, tokensFor } from "./memory.js";
import { t } from "./text.js";

/** @type {Menu} */
export let menu;
/** @type {Record<string, GameArt>} */
export const art = {};

export async function loadMenu() {
  menu = await api("GET", "games");
  // A game from another package has no folder here, and stays off the menu.
  await Promise.allSettled(
    menu.games.map(async ({ name }) => {
      art[name] = (await import(`../${name}/index.js`)).default;
      document.head.append(
        Object.assign(document.createElement("link"), { rel: "stylesheet", href: `${name}/style.css` }),
      );
    }),
  );
  menu.games = menu.games.filter(({ name }) => art[name]);
}

/** @param {string} name */
export const entryFor = (name) => /** @type {MenuEntry} */ (menu.games.find((game) => game.name === name));

/** @param {string} game */
export const emblem = (game) => h("div.emblem.felt", { "aria-hidden": true }, art[game].emblem());

/** Each ready-made set of house rules, under the key of its name. @param {string} game @returns {Record<string, Params>} */
export function presetsOf(game) {
  const box = recall(`box.${game}`);
  const named = Object.entries(entryFor(game).presets).map(([key, rules]) => [`${game}.preset.${key}`, rules]);
  return { "rules.standard": {}, ...Object.fromEntries(named), ...(box && { "rules.my-box": box }) };
}

/** The table of bots that this browser last chose. @param {string} game @returns {{ players: number, bot: string }} */
export const wishFor = (game) => ({ players: 3, bot: "casual", ...recall(`wish.${game}`) });

/** @param {{ players: number, bot: string }} wish */
export const againstBots = ({ players, bot }) => ["open", ...Array(players - 1).fill(bot)];

/** @param {string} id @param {string} invite @param {string} name @param {string} [key] */
export async function sitDown(id, invite, name, key = randomKey()) {
  const body = { name, invite, stand_by: true };
  const { token } = await api("POST", `tables/${id}/seats`, { body, key, retries: 2 });
  keepTable(id, { tokens: [...new Set([...tokensFor(id), token])] });
  return token;
}

/**
 * Open a table and go there. Against bots alone, I sit down at once, with hints if I had them last time.
 * @param {string} game @param {string[]} seats @param {{ wait?: boolean, rules?: Params, guided?: boolean, record?: string }} [options]
 */
export async function openTable(game, seats, { wait = false, rules, guided = false, record } = {}) {
  const { id, invite } = await api("POST", record ? "continuations" : "tables", {
    body: { game, seats, rules, wait, record, pace: recall("pace", 1) },
  });
  if (seats.filter((seat) => seat === "open").length === 1) {
    const token = await sitDown(id, invite, recall("name", t("home.guest")));
    if (recall("hints") && !guided) await api("PATCH", `tables/${id}/me`, { body: { hints: true }, token, retries: 2 });
    keepTable(id, { guided, practice: guided || Boolean(record) });
  }
  location.hash = `#/t/${id}/${invite}`;
}
