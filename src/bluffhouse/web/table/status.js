// What a seat's player is, and what they are doing.

import { h } from "../shared/dom.js";
import { playerOf } from "../shared/names.js";
import { t } from "../shared/text.js";

/** @param {import("./room.js").Room} room @param {number} seat */
export function status(room, seat) {
  const { table, shown, scene } = room;
  const player = playerOf(table, room.stage.table?.seats[seat] ?? null);
  if (!player) return null;
  const left =
    player.seconds_left === null || shown?.isLost
      ? null
      : Math.min(
          table.clock ?? Infinity,
          Math.max(0, Math.ceil(player.seconds_left - (performance.now() - table.at) / 1000)),
        );
  const isAway = !player.bot && !shown?.isLost && !shown?.presence.here.includes(player.id);
  const isThinking =
    !scene.reveal && !table.paused && scene.view.to_move.includes(seat) && !room.lineOf(player.id) && !isAway;
  const label = player.stand_in
    ? t("stand-in.label")
    : isAway
      ? t("table.away")
      : player.bot && t(`bot.${player.bot}.name`);
  return [
    left !== null &&
      h("span.tag.clock", { class: { now: left <= 10 }, role: "timer" }, t("options.seconds", { n: left })),
    player.hints && h("span.tag", t("hint.tag")),
    label && h("span.label", label),
    isThinking && h("span.thinking", { role: "img", "aria-label": t("table.thinking") }, h("i"), h("i"), h("i")),
  ];
}
