// After a game: who won, how it went, and what next.

import { pointsChart } from "../shared/chart.js";
import { h } from "../shared/dom.js";
import { againstBots, entryFor, openTable, wishFor } from "../shared/games.js";
import { company, nameOf, playerOf } from "../shared/names.js";
import { openSheet } from "../shared/overlays.js";
import { pastGames, recordLink } from "../shared/records.js";
import { list, t } from "../shared/text.js";

/** @import { Room } from "./room.js" */

/** @param {View} view @param {string[]} names */
export const verdict = (view, names) =>
  t(view.winners.length > 1 ? "end.shared" : "end.winner", { seats: view.winners }, names);

/** @param {Room} room @param {() => void} arrange opens the lobby */
export function ending(room, arrange) {
  const { table, id } = room;
  const { view, names } = room.scene;
  const game = view.game.name;
  const people = table.players.filter((player) => !player.bot);
  const unready = people.filter((player) => table.seats.includes(player.id) && !player.ready);
  const standingBy = people.filter(({ id }) => !table.seats.includes(id) && room.shown?.presence.here.includes(id));
  const seated = table.seats.filter((each) => room.lineOf(each));
  const isReady = seated.every((each) => playerOf(table, each)?.ready);
  const score = table.players
    .filter((player) => player.wins > 0 || company(table).includes(player))
    .sort((a, b) => b.wins - a.wins)
    .map((player) => h("li", h("span.name", { dir: "auto" }, nameOf(player)), h("b", player.wins)));
  return h(
    "div.ending",
    h(
      "div.stack",
      h("h2.verdict", verdict(view, names)),
      room.isGuided ? h("p.tip", t("guide.done")) : h("div", h("p.small", t("end.score")), h("ul.score", score)),
      standingBy.length > 0 && h("p.note", t("end.standing-by", { names: list(standingBy.map(nameOf)) })),
      h(
        "div.pair",
        room.isGuided
          ? h("button.primary", { onclick: () => openTable(game, againstBots(wishFor(game))) }, t("guide.next"))
          : seated.length > 0 &&
              h("button.primary", { disabled: isReady, onclick: () => room.setReady(true) }, t("end.rematch")),
        entryFor(game).drills.length > 0 &&
          h("a.button.second", { href: `#/review/${id}/${table.games}` }, t("review.open")),
      ),
      people.some((player) => player.ready) &&
        h("p", { role: "status" }, t("end.rematch-waits", { names: list(unready.map(nameOf)) })),
      h(
        "div.row",
        room.mine.length > 0 && !room.isGuided && h("button.link", { onclick: arrange }, t("end.arrange")),
        h("a.link", { href: `#/replay/${id}/${table.games}` }, t("replay.title")),
        recordLink(`api/tables/${id}/record?game=${table.games}`),
        table.games > 1 &&
          h("button.link", { onclick: () => openSheet("options.title", () => pastGames(id, table)) }, t("end.games")),
      ),
    ),
    pointsChart(game, room.results, names),
  );
}
