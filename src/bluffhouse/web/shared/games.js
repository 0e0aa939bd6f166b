// The menu of games, each with the folder that draws it, and starting a table of one.

import { api, randomKey } from "./api.js";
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

/** @param {string} id @param {string} invite @param {string} name @param {string} [key] */
export async function sitDown(id, invite, name, key = randomKey()) {
  const body = { name, invite, stand_by: true };
  const { token } = await api("POST", `tables/${id}/seats`, { body, key, retries: 2 });
  keepTable(id, { tokens: [...new Set([...tokensFor(id), token])] });
}

/**
 * Open a table and go there. Against bots alone, I sit down at once.
 * @param {string} game @param {string[]} seats @param {{ wait?: boolean, rules?: Params, guided?: boolean, record?: string }} [options]
 */
export async function openTable(game, seats, { wait = false, rules, guided = false, record } = {}) {
  const { id, invite } = await api("POST", record ? "continuations" : "tables", {
    body: { game, seats, rules, wait, record, pace: recall("pace", 1) },
  });
  if (seats.filter((seat) => seat === "open").length === 1) {
    await sitDown(id, invite, recall("name", t("home.guest")));
    keepTable(id, { guided, practice: guided || Boolean(record) });
  }
  location.hash = `#/t/${id}/${invite}`;
}
