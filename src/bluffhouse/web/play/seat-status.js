// What a seat's player is, and what they are doing.

import { editMe } from "../me/profile.js";
import { h } from "../ui/dom.js";
import { portrait } from "../ui/faces.js";
import { nameOf, playerOf } from "../ui/names.js";
import { openSheet } from "../ui/overlays.js";
import { duration, t } from "../ui/text.js";

/** It counts down by itself, and shows no more than its whole time while it waits for a reveal.
 * @param {number} end @param {number | null} whole */
function clock(end, whole) {
  const tick = (/** @type {Element} */ element) => {
    const left = (end - performance.now()) / 1000;
    const n = Math.max(0, Math.min(whole ?? Infinity, Math.ceil(left)));
    element.textContent = duration(n);
    element.classList.toggle("now", n <= 10);
    if (n > 0 && element.isConnected) setTimeout(tick, 1000 * (left % 1) + 5, element);
  };
  return h("span.tag.clock", { key: end, role: "timer", created: tick });
}

/** @param {import("./room.js").Room} room @param {number} seat */
export function status(room, seat) {
  const { table, shown, scene } = room;
  const player = playerOf(table, room.stage.table?.seats[seat] ?? null);
  if (!player) return null;
  const isAway = !player.bot && !shown?.isLost && !shown?.presence.here.includes(player.id);
  const isThinking =
    !scene.reveal && !table.paused && scene.view.to_move.includes(seat) && !room.lineOf(player.id) && !isAway;
  const label = player.resigned ? "resign.label" : player.stand_in ? "stand-in.label" : isAway && "table.away";
  return [
    player.seconds_left !== null && !shown?.isLost && clock(table.at + 1000 * player.seconds_left, table.clock),
    player.hints && h("span.tag", t("hint.tag")),
    label && h("span.tag", t(label)),
    isThinking && h("span.thinking", { role: "img", "aria-label": t("table.thinking") }, h("i"), h("i"), h("i")),
  ];
}

/** What a tap on a portrait shows: how a bot plays, or my own name and portrait to change.
 * @param {import("./room.js").Room} room @param {number | null | undefined} id */
export function meeting(room, id) {
  const player = playerOf(room.table, id);
  const line = room.lineOf(id ?? null);
  if (player?.bot) {
    const about = h("div", h("h3", nameOf(player)), h("p", t(`bot.${player.bot}.about`)));
    const face = portrait(player, Math.max(0, room.table.seats.indexOf(player.id)));
    return () => openSheet(`bot.${player.bot}.name`, () => h("div.meeting", face, about));
  }
  if (!player || !line) return undefined;
  const taken = room.table.players.flatMap((other) => (other.bot || other === player ? [] : [other.portrait]));
  return () =>
    editMe(
      () => room.playerOn(line) ?? player,
      (changes) => room.send("PATCH", "/me", changes, line),
      taken,
    );
}
