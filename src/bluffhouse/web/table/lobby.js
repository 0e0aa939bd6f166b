// Between games: who sits where, what is played, and who is ready.

import { h } from "../shared/dom.js";
import { lineForm, select, toggle } from "../shared/fields.js";
import { entryFor, menu, sitDown } from "../shared/games.js";
import { iconButton } from "../shared/icons.js";
import { shareLink } from "../shared/links.js";
import { avatar } from "../shared/pieces.js";
import { list, nameOf, namesAt, playerOf, t } from "../shared/text.js";
import { houseRulesForm } from "./house-rules.js";
import { tableSettings } from "./options.js";
import { chat } from "./talk.js";

/** @import { Room } from "./room.js" */

/** @param {Table} table @returns {(string | number)[]} */
const wishes = (table) => table.seats.map((id) => id ?? "open");

/** Seats are sent whole, so they must not overwrite a newer arrangement. @param {Room} room @param {Params} changes */
const reseat = (room, changes) => room.change({ ...changes, version: room.table.version });

/** @param {Room} room */
export function lobby(room) {
  const { table } = room;
  const game = table.view.game.name;
  const { invite } = room;
  const standingBy = table.players.filter((player) => !table.seats.includes(player.id));
  const hasRoom = table.seats.length < Math.max(...entryFor(game).players);
  const addPlayer = async (/** @type {string} */ name) => {
    await sitDown(room.id, String(invite), name);
    room.connect();
  };
  return h(
    "div.lobby.columns",
    h(
      "div.stack",
      h(
        "section.panel",
        h("h1", { tabindex: -1, "data-focus": true }, t(`${game}.name`)),
        h("p", t(`${game}.about`)),
        h(
          "fieldset.stack",
          { disabled: !invite, "aria-label": t("lobby.seats") },
          h(
            "ul.rows",
            table.seats.map((_, seat) => seatRow(room, seat)),
            standingBy.map((player) => standByRow(room, player, hasRoom)),
          ),
          hasRoom &&
            h(
              "button.link",
              { onclick: () => reseat(room, { seats: [...wishes(table), "open"] }) },
              t("lobby.add-seat"),
            ),
          readiness(room),
        ),
      ),
      invite &&
        h(
          "section.panel",
          h("h2", t("options.invite")),
          shareLink(`#/t/${room.id}/${invite}`, t("options.invite")),
          h(
            "details",
            h("summary", t("lobby.share-device")),
            h("p.small", t("lobby.share-device-about")),
            lineForm(t("lobby.their-name"), t("lobby.add"), addPlayer, { maxlength: 40 }),
          ),
        ),
    ),
    h(
      "div.stack",
      h(
        "section.panel",
        h("h2", t("lobby.table")),
        h(
          "fieldset.stack",
          { disabled: !invite, "aria-label": t("lobby.table") },
          gameChoice(room),
          leaderChoice(room),
          tableSettings(room),
          hintChoices(room),
        ),
      ),
      h(
        "section.panel",
        h("h2", t("rules.house")),
        h("fieldset", { disabled: !invite, "aria-label": t("rules.house") }, houseRulesForm(room)),
      ),
      h(
        "section.panel",
        chat(room),
        table.games > 0 && h("a.link", { href: `#/replay/${room.id}/${table.games}` }, t("lobby.last-game")),
      ),
    ),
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
  return h("span.grow", h("strong", nameOf(player)), h("span.small", notes.filter(Boolean).join(" · ")));
}

/** @param {Room} room @param {number} seat */
function seatRow(room, seat) {
  const { table } = room;
  const player = playerOf(table, table.seats[seat]);
  const put = (/** @type {string[]} */ ...sitter) => {
    const seats = wishes(table);
    seats.splice(seat, 1, ...sitter);
    return reseat(room, { seats });
  };
  if (player) {
    return h(
      "li",
      { key: player.id },
      avatar(seat, nameOf(player), Boolean(player.bot)),
      about(room, player),
      player.ready && h("span.tag.now", t("lobby.is-ready")),
      iconButton("close", t("lobby.free", { name: nameOf(player) }), () => put("open")),
    );
  }
  /** @type {[string, string][]} */
  const options = [
    ["open", t("lobby.open")],
    ...menu.bots.map(({ name }) => /** @type {[string, string]} */ ([name, t("lobby.bot", { bot: name })])),
  ];
  const canGo = table.seats.length > entryFor(table.view.game.name).players[0];
  return h(
    "li.open",
    h("span.avatar", { "aria-hidden": true }),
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
  return h(
    "li",
    h("span.tag", t("lobby.standing-by")),
    about(room, player),
    h("button", { disabled: seat === undefined, onclick: () => reseat(room, { seats }) }, t("lobby.seat")),
    iconButton("close", t("lobby.dismiss", { name: nameOf(player) }), () => room.change({ dismiss: player.id })),
  );
}

/** @param {Room} room */
function readiness(room) {
  const { table } = room;
  const seated = table.players.filter((player) => table.seats.includes(player.id) && !player.bot);
  const mine = seated.filter((player) => room.lineOf(player.id));
  const isReady = mine.every((player) => player.ready);
  const unready = seated.filter((player) => !player.ready).map(nameOf);
  const taken = wishes(table).filter((wish) => wish !== "open");
  const isFull = taken.length === table.seats.length;
  const withBots = wishes(table).map((wish) => (wish === "open" ? "casual" : wish));
  return [
    mine.length > 0 &&
      h(
        "button",
        { class: { primary: !isReady }, onclick: () => room.setReady(!isReady) },
        t(isReady ? "lobby.not-ready" : "lobby.ready"),
      ),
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

/** @param {Room} room */
function gameChoice(room) {
  const { table } = room;
  const choose = (/** @type {string} */ game) => {
    const { players, host_rules } = entryFor(game);
    const seats = wishes(table).slice(0, players.at(-1));
    while (seats.length < players[0]) seats.push("open");
    return reseat(room, { game, seats, rules: host_rules });
  };
  return select(
    t("lobby.game"),
    table.view.game.name,
    menu.games.map(({ name }) => [name, t(`${name}.name`)]),
    choose,
  );
}

/** @param {Room} room */
function leaderChoice(room) {
  const { table } = room;
  /** @type {[number | string, string][]} */
  const options = namesAt(table).map((name, seat) => [
    seat,
    table.seats[seat] === null ? t("seat", { number: seat + 1 }) : name,
  ]);
  return select(t("lobby.leader"), table.leader, [...options, ["lots", t("lobby.lots")]], (leader) =>
    room.change({ leader }),
  );
}

/** @param {Room} room */
function hintChoices(room) {
  const people = room.table.players.filter((player) => !player.bot);
  const choice = (/** @type {Player} */ player) => {
    const line = room.lineOf(player.id);
    const change = (/** @type {boolean} */ hints) => room.send("PATCH", "/me", { hints }, line);
    return line && toggle(t("hint.allow-for", { name: nameOf(player) }), player.hints, change);
  };
  return [people.map(choice), people.length > 1 && h("p.small", t("hint.agree"))];
}
