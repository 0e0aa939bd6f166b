// The lobby's seats: who sits where, and who is ready.

import { me, profile } from "../me/profile.js";
import { seatGuest, sitDown } from "../me/sitting.js";
import { api, Refused } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { portrait } from "../ui/faces.js";
import { lineForm, select } from "../ui/fields.js";
import { entryFor } from "../ui/games.js";
import { icon, iconButton } from "../ui/icons.js";
import { nameOf, peopleAt, playerOf } from "../ui/names.js";
import { notify } from "../ui/notices.js";
import { confirm } from "../ui/overlays.js";
import { isolated, list, t } from "../ui/text.js";
import { nextGameRated } from "./rated.js";
import { portraitAction } from "./seat-status.js";

/** A table's seats in the form that changes them: a player's id, or `open`.
 * @param {Table} table @returns {(string | number)[]} */
export const seatList = (table) => table.seats.map((id) => id ?? "open");

/** Send a new arrangement of the seats, after asking if it takes another person's seat away.
 * Seats are sent whole, so it is refused if somebody has changed them since they were drawn.
 * @param {Room} room @param {Params & { seats: (string | number)[] }} changes */
export function reseat({ table, seats, commands }, changes) {
  const send = () =>
    commands.changeFrom((now) => {
      if (String(now.seats) !== String(table.seats)) throw new Refused({ code: "denied.stale", params: {} });
      return changes;
    });
  const unseated = peopleAt(table).filter(({ id }) => !changes.seats.includes(id) && id !== seats.holder?.table?.me);
  if (!unseated.length) return send();
  return confirm("lobby.free-title", t("lobby.free-about", { names: list(unseated.map(nameOf)) }), send);
}

/** Draw the lobby's table with its chairs, the people who stand by, and the ways to fill it. @param {Room} room */
export function seating(room) {
  const { table } = room;
  const standingBy = table.players.filter(({ id, bot, wins }) => !table.seats.includes(id) && (!bot || wins));
  const hasRoom = table.seats.length < Math.max(...entryFor(table.view.game.name).players);
  const add = h(
    "button.link",
    { onclick: () => reseat(room, { seats: [...seatList(table), "open"] }) },
    t("lobby.add-seat"),
  );
  return [
    h(
      "div.lobby-table",
      h(
        "div.felt",
        h("h1", { tabindex: -1, "data-focus": true }, t(`${table.view.game.name}.name`)),
        readyButton(room),
      ),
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
      startStatus(room),
      nextGameRated(table),
      addPersonForm(room),
    ),
  ];
}

/** Draw the form that seats another person on this same device. @param {Room} room */
function addPersonForm(room) {
  const add = (/** @type {string} */ name) => seatGuest(room.id, String(room.invite), { name });
  const isOwnerMissing = profile?.tables.some(({ id, own_player }) => id === room.id && own_player === null);
  const addOwner = () => sitDown(room.id, String(room.invite));
  return h(
    "details",
    h("summary", t("lobby.share-device")),
    h("p.small", t("lobby.share-device-about")),
    lineForm(t("lobby.their-name"), t("lobby.add"), add, { maxlength: 40 }),
    isOwnerMissing && h("button", { onclick: addOwner }, t("join.sit-as", { name: isolated(me().name) })),
  );
}

/** Draw a player's name in the lobby, with notes such as their wins and whether they are away.
 * @param {Room} room @param {Player} player */
function playerDetails(room, player) {
  const isHere = room.seats.shown?.presence.here.includes(player.id);
  const notes = [
    player.bot && t(`bot.${player.bot}.name`),
    room.seats.connectionOf(player.id) && t("lobby.this-device"),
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

/** Draw one seat of the lobby: its player with a button that frees it, or the choice of a bot for an open one.
 * @param {Room} room @param {number} seat */
function chair(room, seat) {
  const { table } = room;
  const player = playerOf(table, table.seats[seat]);
  const put = (/** @type {string[]} */ ...sitter) => {
    const seats = seatList(table);
    seats.splice(seat, 1, ...sitter);
    return reseat(room, { seats });
  };
  if (player) {
    const [face, onclick] = [portrait(player, seat, player.ready ? "glad" : "calm"), portraitAction(room, player.id)];
    return h(
      "li",
      { key: player.id },
      onclick ? h("button.face", { "aria-label": t("table.meet", { name: nameOf(player) }), onclick }, face) : face,
      playerDetails(room, player),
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

/** Draw a player who has no seat, with buttons that seat or remove them. They take an open seat, or a new one, or
 * else a bot's.
 * @param {Room} room @param {Player} player @param {boolean} hasRoom */
function standByRow(room, player, hasRoom) {
  const { table } = room;
  const seats = seatList(table);
  const free = [
    seats.indexOf("open"),
    hasRoom ? seats.length : -1,
    table.seats.findIndex((id) => playerOf(table, id)?.bot),
  ];
  const seat = free.find((index) => index >= 0);
  if (seat !== undefined) seats[seat] = player.id;
  const dismiss = async () => {
    const body = { player: player.id, invite: room.invite };
    await room.commands.change({ dismiss: player.id });
    notify(t("lobby.dismissed", { name: nameOf(player) }), () => api("POST", `tables/${room.id}/returns`, { body }));
  };
  const askFirst = () => confirm("lobby.dismiss-title", t("lobby.dismiss-about", { name: nameOf(player) }), dismiss);
  return h(
    "li",
    { key: `${player.id} standing` },
    h("span.tag", t("lobby.standing-by")),
    playerDetails(room, player),
    h("button", { disabled: seat === undefined, onclick: () => reseat(room, { seats }) }, t("lobby.seat")),
    iconButton("close", t("lobby.dismiss", { name: nameOf(player) }), player.bot ? dismiss : askFirst),
  );
}

/** Draw the button by which the seated people on this device say that they are ready, or take that back.
 * @param {Room} room */
function readyButton(room) {
  const { table } = room;
  const seated = peopleAt(table);
  const mine = seated.filter((player) => room.seats.connectionOf(player.id));
  const isReady = mine.every((player) => player.ready);
  const label = t(isReady ? "lobby.not-ready" : "lobby.ready");
  return (
    mine.length > 0 &&
    h("button", { class: { primary: !isReady }, onclick: () => room.commands.setReady(!isReady) }, label)
  );
}

/** Draw what the game still waits for, with buttons that fill or drop the open seats. @param {Room} room */
function startStatus(room) {
  const { table } = room;
  const unready = peopleAt(table)
    .filter(({ ready }) => !ready)
    .map(nameOf);
  const taken = seatList(table).filter((sitter) => sitter !== "open");
  const isFull = taken.length === table.seats.length;
  const withBots = seatList(table).map((sitter) => (sitter === "open" ? "casual" : sitter));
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
