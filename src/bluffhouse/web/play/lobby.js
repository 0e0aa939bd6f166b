// Between games: the seats, the invitation, and what is played.

import { pastGames } from "../learn/records.js";
import { h } from "../ui/dom.js";
import { select, toggle } from "../ui/fields.js";
import { entryFor, menu } from "../ui/games.js";
import { nameOf, namesAt } from "../ui/names.js";
import { t } from "../ui/text.js";
import { notificationOffer } from "./absence.js";
import { houseRulesForm } from "./house-rules.js";
import { chosenRules } from "./new-table.js";
import { reseat, seating, seatList } from "./seating.js";
import { tableSettings } from "./table-menu.js";
import { chat } from "./talk.js";
import { watchingNote } from "./watching.js";

/** Draw the lobby: the seats, the invitation, the table's settings, its house rules, and the chat.
 * @param {Room} room @param {ShareLink | undefined} invitation */
export function lobby(room, invitation) {
  const { table } = room;
  const game = table.view.game.name;
  const { invite } = room;
  /** @param {(rules: Params) => Params} changes */
  const edit = async (changes) =>
    (await room.commands.changeFrom(({ view: { game } }) => ({ rules: { ...game.rules, ...changes(game.rules) } })))
      .view.game.rules;
  return h(
    "div.lobby.columns",
    { key: "lobby", created: () => scrollTo(0, 0) },
    h(
      "div.stack",
      h(`fieldset.stack.${game}`, { disabled: !invite, "aria-label": t("lobby.seats") }, seating(room)),
      notificationOffer(room),
      invitation && h("section.panel", h("h2", t("options.invite")), invitation.view()),
      watchingNote(room.id),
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
        h("fieldset", { disabled: !invite, "aria-label": t("rules.house") }, houseRulesForm(table.view.game, edit)),
      ),
      h("section.panel", chat(room), pastGames(room.id, table)),
    ),
  );
}

/** Draw the lobby's choice of game. Each game comes back with the house rules that it last had here.
 * @param {Room} room */
function gameChoice(room) {
  const { table } = room;
  const choose = (/** @type {string} */ game) => {
    const { players } = entryFor(game);
    const seats = seatList(table).slice(0, players.at(-1));
    while (seats.length < players[0]) seats.push("open");
    return reseat(room, { game, seats, rules: table.rules_by_game[game] ?? chosenRules(game) });
  };
  return select(
    t("lobby.game"),
    table.view.game.name,
    menu.games.map(({ name }) => [name, t(`${name}.name`)]),
    choose,
  );
}

/** Draw the lobby's choice of who leads the first round. @param {Room} room */
function leaderChoice(room) {
  const { table } = room;
  /** @type {[number | string, string][]} */
  const options = namesAt(table).map((name, seat) => [
    seat,
    table.seats[seat] === null ? t("seat", { number: seat + 1 }) : name,
  ]);
  return select(t("lobby.leader"), table.leader, [...options, ["lots", t("lobby.lots")]], (leader) =>
    room.commands.change({ leader }),
  );
}

/** Draw a tick for hints for each person on this device. @param {Room} room */
function hintChoices(room) {
  const people = room.table.players.filter((player) => !player.bot);
  const choice = (/** @type {Player} */ player) => {
    const connection = room.seats.connectionOf(player.id);
    const change = (/** @type {boolean} */ hints) => room.commands.send("PATCH", "/me", { hints }, connection);
    return connection && toggle(t("hint.allow-for", { name: nameOf(player) }), player.hints, change);
  };
  return [people.map(choice), people.length > 1 && h("p.small", t("hint.agree"))];
}
