// Who is at a table, and what to call them.

import { has, t } from "./text.js";

/** A bot's name is translated. @param {string} name */
const nickname = (name) => (has(`nickname.${name}`) ? t(`nickname.${name}`) : name);

/** A record's names, in which a bot is written like `Fox (casual)`. @param {string[]} labels @param {number} players */
export function namesIn(labels, players) {
  return Array.from({ length: players }, (_, seat) => {
    const [, name, bot] = /^(.*) \((\w+)\)$/.exec(labels[seat] ?? "") ?? [];
    return has(`bot.${bot}.name`) ? nickname(name) : labels[seat] || t("seat", { number: seat + 1 });
  });
}

/** A name written right to left is kept from turning its sentence round.
 * @param {Player | undefined} player */
export function nameOf(player) {
  if (!player) return t("lobby.open");
  if (player.bot) return nickname(player.name);
  return /[\u0590-\u08ff]/.test(player.name) ? `\u2068${player.name}\u2069` : player.name;
}

/** @param {Table} table @param {number | null} id */
export const playerOf = (table, id) => table.players.find((player) => player.id === id);

/** @param {Table} table */
export const namesAt = (table) => table.seats.map((id) => nameOf(playerOf(table, id)));

/** A second North is North 2, as at a live table. @param {string[]} wishes */
export function distinct(wishes) {
  /** @type {string[]} */
  const names = [];
  for (const wish of wishes) {
    let name = wish;
    for (let n = 2; names.includes(name); n++) name = `${wish} ${n}`;
    names.push(name);
  }
  return names;
}
