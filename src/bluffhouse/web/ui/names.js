// Who is at a table, and what to call them.

import { hasText, isolated, t } from "./text.js";

/** Whether anything of a text would be seen. @param {string} text */
export const isVisible = (text) => /[^\p{White_Space}\p{Default_Ignorable_Code_Point}\p{M}\p{Cc}\u2800]/u.test(text);

/** A bot's name is translated. @param {{ name: string, bot?: string | null } | undefined} player */
export function nameOf(player) {
  if (!player) return t("lobby.open");
  if (!player.bot) return isolated(player.name);
  return isolated(player.name.replace(/^\w+/, (word) => (hasText(`nickname.${word}`) ? t(`nickname.${word}`) : word)));
}

/** Of a replay, in which a seat may have no name. @param {Replay} replay */
export const namesIn = ({ players, steps }) =>
  steps[0].points.map((_, seat) => (players[seat]?.name ? nameOf(players[seat]) : t("seat", { number: seat + 1 })));

/** @param {Table} table @param {number | null | undefined} id */
export const playerOf = (table, id) => table.players.find((player) => player.id === id);

/** @param {Table} table @returns {Partial<Face>[]} */
export const facesAt = (table) => table.seats.map((id) => playerOf(table, id) ?? {});

/** @param {Table} table */
export const namesAt = (table) => table.seats.map((id) => nameOf(playerOf(table, id)));

/** Everyone but the bots that have lost their seats, which stay only for their wins and words. @param {Table} table */
export const presentPlayers = (table) => table.players.filter(({ id, bot }) => !bot || table.seats.includes(id));
