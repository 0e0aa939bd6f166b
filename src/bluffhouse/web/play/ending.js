// After a game: who won, how it went, and what next.

import { Reads } from "../learn/reads.js";
import { pastGames, recordLink } from "../learn/records.js";
import { LatestResult } from "../me/results.js";
import { verdict } from "../table/log.js";
import { confetti } from "../table/pieces.js";
import { pointsChart } from "../ui/chart.js";
import { h } from "../ui/dom.js";
import { portrait } from "../ui/faces.js";
import { againstBots, art, entryFor, openTable, tableChoice } from "../ui/games.js";
import { nameOf, playerOf, presentPlayers } from "../ui/names.js";
import { openSheet } from "../ui/overlays.js";
import { sound, TUNES } from "../ui/sound.js";
import { list, t } from "../ui/text.js";
import { highlights, ranking } from "./highlights.js";
import { sharePicture } from "./picture.js";

/** @import { Room } from "./room.js" */

/** The felt, with everyone in their place. @param {Room} room @param {Child} corner */
export function podium(room, corner) {
  const { view, names, faces = [] } = room.scene;
  const game = view.game.name;
  const seat = room.isShared ? null : (room.holder?.table?.seat ?? null);
  const isFeast = seat === null || (view.winners.includes(seat) && !faces[seat].resigned);
  const rows = ranking(view).map(({ seat, place }) =>
    h(
      "li",
      { class: { first: place === 1 } },
      portrait(faces[seat], seat, place === 1 ? "glad" : "sad"),
      h("strong.name", { dir: "auto", translate: "no" }, names[seat]),
      faces[seat].resigned && h("span.tag", t("resign.label")),
      h(
        "div.step",
        { style: { "--place": place } },
        h("b", t("end.place", { n: place })),
        h("span", h("span.points", { "data-points": seat }, h("span.unseen", t(`${game}.unit`)), view.points[seat])),
      ),
    ),
  );
  return h(
    "div.podium.felt",
    { key: "podium", created: () => sound(isFeast ? TUNES.won : TUNES.lost) },
    h("div.facts", corner),
    isFeast && seat !== null && h("p.cheer", t("end.you-won")),
    h("h2.verdict", verdict(view, names)),
    h("p.reason", art[game].reason?.(view)),
    h("ol.ranking", rows),
    isFeast && confetti(),
  );
}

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
    .filter((player) => player.wins > 0 || presentPlayers(table).includes(player))
    .sort((a, b) => b.wins - a.wins)
    .map((player) =>
      h("li", h("span.name", { dir: "auto" }, nameOf(player)), h("b", t("lobby.wins", { n: player.wins }))),
    );
  return h(
    "div.ending",
    h(
      "div.stack",
      room.isGuided && h("p.tip", t(`${game}.guide-done`)),
      standingBy.length > 0 && h("p.note", t("end.standing-by", { names: list(standingBy.map(nameOf)) })),
      h(
        "div.pair",
        room.isGuided
          ? h("button.primary", { onclick: () => openTable(game, againstBots(tableChoice(game))) }, t("guide.next"))
          : seated.length > 0 &&
              h("button.primary", { disabled: isReady, onclick: () => room.setReady(true) }, t("end.rematch")),
        entryFor(game).drills.length > 0 &&
          h("a.button.second", { href: `#/review/${id}/${table.games}` }, t("review.open")),
      ),
      people.some((player) => player.ready) &&
        h("p", { role: "status" }, t("end.rematch-waits", { names: list(unready.map(nameOf)) })),
      h(
        "div.row",
        h("button.link", { onclick: () => sharePicture(room.scene) }, t("end.share")),
        room.mine.length > 0 && !room.isGuided && h("button.link", { onclick: arrange }, t("end.arrange")),
        h("a.link", { href: `#/replay/${id}/${table.games}` }, t("replay.title")),
        recordLink(`api/tables/${id}/record?game=${table.games}`),
        table.games > 1 &&
          h("button.link", { onclick: () => openSheet("options.title", () => pastGames(id, table)) }, t("end.games")),
      ),
      seated.length > 0 && !room.isGuided && myResult(room),
      readsOn(room, names),
      table.games > 1 && h("div", h("p.small", t("end.score")), h("ul.score", score)),
    ),
    pointsChart(game, room.results, names, highlights(table, room.results, names)),
  );
}

/** @param {Room} room */
function myResult(room) {
  const { table } = room;
  if (table.status === "over" && room.result?.number !== table.games)
    room.result = new LatestResult(room.id, table.games);
  return room.result?.view();
}

/** @param {Room} room @param {string[]} names */
function readsOn(room, names) {
  const { table } = room;
  const seats = table.seats.flatMap((id, seat) => (room.lineOf(id) ? [seat] : []));
  if (table.status !== "over" || !seats.length || !presentPlayers(table).some(({ bot }) => bot === "reader"))
    return null;
  if (room.reads?.number !== table.games) room.reads = new Reads(room.id, table.games);
  return room.reads.view(seats, names);
}
