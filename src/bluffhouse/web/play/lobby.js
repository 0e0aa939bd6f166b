// Between games: the seats, the invitation, and what is played.

import { pastGames } from "../learn/records.js";
import { h } from "../ui/dom.js";
import { select, toggle } from "../ui/fields.js";
import { chosenRules, entryFor, menu } from "../ui/games.js";
import { invitation, shareLink } from "../ui/links.js";
import { nameOf, namesAt } from "../ui/names.js";
import { t } from "../ui/text.js";
import { houseRulesForm } from "./house-rules.js";
import { reseat, seating, wishes } from "./seating.js";
import { tableSettings } from "./table-menu.js";
import { chat } from "./talk.js";

/** @import { Room } from "./room.js" */

/** @param {Room} room */
export function lobby(room) {
  const { table } = room;
  const game = table.view.game.name;
  const { invite } = room;
  /** @param {(rules: Params) => Params} changes */
  const edit = async (changes) =>
    (await room.change(({ view: { game } }) => ({ rules: { ...game.rules, ...changes(game.rules) } }))).view.game.rules;
  return h(
    "div.lobby.columns",
    { key: "lobby", created: () => scrollTo(0, 0) },
    h(
      "div.stack",
      h(`fieldset.stack.${game}`, { disabled: !invite, "aria-label": t("lobby.seats") }, seating(room)),
      invite &&
        h("section.panel", h("h2", t("options.invite")), shareLink(invitation(room.id, invite), t("options.invite"))),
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

/** @param {Room} room */
function gameChoice(room) {
  const { table } = room;
  const choose = (/** @type {string} */ game) => {
    const { players } = entryFor(game);
    const seats = wishes(table).slice(0, players.at(-1));
    while (seats.length < players[0]) seats.push("open");
    return reseat(room, { game, seats, rules: chosenRules(game) });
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
