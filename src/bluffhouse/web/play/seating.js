// The lobby's seats: who sits where, and who is ready.

import { api, Refused } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { portrait } from "../ui/faces.js";
import { lineForm, select } from "../ui/fields.js";
import { entryFor, sitDown } from "../ui/games.js";
import { icon, iconButton } from "../ui/icons.js";
import { nameOf, playerOf } from "../ui/names.js";
import { notify } from "../ui/overlays.js";
import { list, t } from "../ui/text.js";
import { meeting } from "./seat-status.js";

/** @import { Room } from "./room.js" */

/** @param {Table} table @returns {(string | number)[]} */
export const wishes = (table) => table.seats.map((id) => id ?? "open");

/** Seats are sent whole, so they must not overwrite a newer arrangement. @param {Room} room @param {Params} changes */
export function reseat(room, changes) {
  const seen = String(room.table.seats);
  return room.change(({ seats }) => {
    if (String(seats) !== seen) throw new Refused({ code: "denied.stale", params: {} });
    return changes;
  });
}

/** @param {Room} room */
export function seating(room) {
  const { table } = room;
  const standingBy = table.players.filter(({ id, bot, wins }) => !table.seats.includes(id) && (!bot || wins));
  const hasRoom = table.seats.length < Math.max(...entryFor(table.view.game.name).players);
  const add = h(
    "button.link",
    { onclick: () => reseat(room, { seats: [...wishes(table), "open"] }) },
    t("lobby.add-seat"),
  );
  return [
    h(
      "div.lobby-table",
      h("div.felt", h("h1", { tabindex: -1, "data-focus": true }, t(`${table.view.game.name}.name`)), readiness(room)),
      h(
        "ul.chairs",
        table.seats.map((_, seat) => chair(room, seat)),
        hasRoom && h("li", { key: "add" }, add),
      ),
    ),
    h(
      "section.panel",
      h(
        "ul.rows",
        standingBy.map((player) => standByRow(room, player, hasRoom)),
      ),
      filling(room),
      shareDevice(room),
    ),
  ];
}

/** @param {Room} room */
function shareDevice(room) {
  const add = async (/** @type {string} */ name) => {
    await sitDown(room.id, String(room.invite), { name });
    room.connect();
  };
  return h(
    "details",
    h("summary", t("lobby.share-device")),
    h("p.small", t("lobby.share-device-about")),
    lineForm(t("lobby.their-name"), t("lobby.add"), add, { maxlength: 40 }),
  );
}

/** @param {Room} room @param {Player} player */
function about(room, player) {
  const isHere = room.shown?.presence.here.includes(player.id);
  const notes = [
    player.bot && t(`bot.${player.bot}.name`),
    room.lineOf(player.id) && t("lobby.this-device"),
    !player.bot && !isHere && t("table.away"),
    player.hints && t("hint.tag"),
    room.table.games > 0 && t("lobby.wins", { n: player.wins }),
  ];
  return h(
    "span.grow",
    h("strong.name", { dir: "auto" }, nameOf(player)),
    h("span.small", notes.filter(Boolean).join(" · ")),
  );
}

/** @param {Room} room @param {number} seat */
function chair(room, seat) {
  const { table } = room;
  const player = playerOf(table, table.seats[seat]);
  const put = (/** @type {string[]} */ ...sitter) => {
    const seats = wishes(table);
    seats.splice(seat, 1, ...sitter);
    return reseat(room, { seats });
  };
  if (player) {
    const [face, meet] = [portrait(player, seat, player.ready ? "glad" : "calm"), meeting(room, player.id)];
    return h(
      "li",
      { key: player.id },
      meet ? h("button.face", { "aria-label": t("table.meet", { name: nameOf(player) }), onclick: meet }, face) : face,
      about(room, player),
      player.ready && h("span.tag.now", t("lobby.is-ready")),
      iconButton("close", t("lobby.free", { name: nameOf(player) }), () => put("open")),
    );
  }
  /** @type {[string, string][]} */
  const options = [
    ["open", t("lobby.open")],
    ...entryFor(table.view.game.name).bots.map(
      (name) => /** @type {[string, string]} */ ([name, t("lobby.bot", { bot: name })]),
    ),
  ];
  const canGo = table.seats.length > entryFor(table.view.game.name).players[0];
  return h(
    "li.open",
    { key: `open ${seat}` },
    h("span.avatar", icon("chair")),
    select(t("seat", { number: seat + 1 }), "open", options, put),
    iconButton("close", t("lobby.remove-seat"), () => put(), { disabled: !canGo }),
  );
}

/** A latecomer takes an open seat, or a new one, or else a bot's. @param {Room} room @param {Player} player @param {boolean} hasRoom */
function standByRow(room, player, hasRoom) {
  const { table } = room;
  const seats = wishes(table);
  const free = [
    seats.indexOf("open"),
    hasRoom ? seats.length : -1,
    table.seats.findIndex((id) => playerOf(table, id)?.bot),
  ];
  const seat = free.find((index) => index >= 0);
  if (seat !== undefined) seats[seat] = player.id;
  const dismiss = async () => {
    const body = { player: player.id, invite: room.invite };
    await room.change({ dismiss: player.id });
    notify(t("lobby.dismissed", { name: nameOf(player) }), () => api("POST", `tables/${room.id}/returns`, { body }));
  };
  return h(
    "li",
    { key: `${player.id} standing` },
    h("span.tag", t("lobby.standing-by")),
    about(room, player),
    h("button", { disabled: seat === undefined, onclick: () => reseat(room, { seats }) }, t("lobby.seat")),
    iconButton("close", t("lobby.dismiss", { name: nameOf(player) }), dismiss),
  );
}

/** @param {Room} room */
function readiness(room) {
  const { table } = room;
  const seated = table.players.filter((player) => table.seats.includes(player.id) && !player.bot);
  const mine = seated.filter((player) => room.lineOf(player.id));
  const isReady = mine.every((player) => player.ready);
  const label = t(isReady ? "lobby.not-ready" : "lobby.ready");
  return (
    mine.length > 0 && h("button", { class: { primary: !isReady }, onclick: () => room.setReady(!isReady) }, label)
  );
}

/** What the game still waits for. @param {Room} room */
function filling(room) {
  const { table } = room;
  const unready = table.players.filter(({ id, bot, ready }) => table.seats.includes(id) && !bot && !ready).map(nameOf);
  const taken = wishes(table).filter((wish) => wish !== "open");
  const isFull = taken.length === table.seats.length;
  const withBots = wishes(table).map((wish) => (wish === "open" ? "casual" : wish));
  return [
    h(
      "p.small",
      { role: "status" },
      isFull ? unready.length > 0 && t("lobby.waiting-for", { names: list(unready) }) : t("lobby.seats-open"),
    ),
    !isFull &&
      h(
        "div.pair",
        h("button", { onclick: () => reseat(room, { seats: withBots }) }, t("lobby.fill")),
        entryFor(table.view.game.name).players.includes(taken.length) &&
          h("button", { onclick: () => reseat(room, { seats: taken }) }, t("lobby.play-with", { n: taken.length })),
      ),
  ];
}
