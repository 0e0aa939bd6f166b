// Whether a game counts for people's ratings. That is settled when it starts.

import { h } from "../ui/dom.js";
import { playerOf } from "../ui/names.js";
import { openSheet } from "../ui/overlays.js";
import { t } from "../ui/text.js";

/** The sentences that say whether the game in play is rated, and what that means for whoever holds the device.
 * @param {Room} room */
export function ratedText({ table, seats }) {
  if (table.unrated) return t(`unrated.${table.unrated}`);
  const hadHelp = playerOf(table, seats.holder?.table?.me)?.had_help;
  return t(hadHelp ? "rated.helped" : "rated.about");
}

/** Draw the button on the felt that says whether the game is rated, and explains it on a tap. @param {Room} room */
export function ratedButton(room) {
  const label = room.table.unrated ? "rated.no" : "rated.yes";
  return h("button.again.rated", { onclick: () => openSheet(label, () => h("p", ratedText(room))) }, t(label));
}

/** Draw the lobby's line on whether the next game will be rated. @param {Table} table */
export const nextGameRated = ({ next_unrated }) =>
  h("p.small", next_unrated ? t("rated.next-no", { why: next_unrated }) : t("rated.next-yes"));
