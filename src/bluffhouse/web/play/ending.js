// After a game: who won, how it went, and what next.

import { loadReads, readsOnMe } from "../learn/reads.js";
import { pastGames, recordLink, requestReplay } from "../learn/records.js";
import { LatestResult } from "../me/results.js";
import { nextGameLink } from "../me/turns.js";
import { winnerText } from "../table/log.js";
import { confetti } from "../table/pieces.js";
import { Resource } from "../ui/api.js";
import { pointsChart } from "../ui/chart.js";
import { h } from "../ui/dom.js";
import { portrait } from "../ui/faces.js";
import { hasCoach } from "../ui/games.js";
import { botFailureText, facesAt, nameOf, peopleAt, playerOf, presentPlayers, whoPlayedLabel } from "../ui/names.js";
import { openSheet } from "../ui/overlays.js";
import { loadFailure } from "../ui/panels.js";
import { sound, TUNES } from "../ui/sound.js";
import { list, t } from "../ui/text.js";
import { highlights, ranking, reasonText, tieBreakText } from "./highlights.js";
import { againstBots, openTable, tableChoice } from "./new-table.js";
import { sharePicture } from "./picture.js";
import { watchingNote } from "./watching.js";

/** What is shown of one finished game at a live table. */
export class Ending {
  /** What the game did to my rating. @type {LatestResult | undefined} */
  #result;
  /** What the reader has read in the people on this device. @type {Resource<Reads> | undefined} */
  #reads;
  /** What the coach would have this device's owner do differently. @type {Resource<Takeaway> | undefined} */
  #takeaway;

  /** @param {Room} room @param {Table} table as it was when the game ended */
  constructor(room, { games, places }) {
    this.room = room;
    this.game = games;
    this.places = places;
    sound(this.#isCelebrated() ? TUNES.won : TUNES.lost);
    this.follow();
  }

  /** Load what concerns the people on this device, once it is known that one of them played. */
  follow() {
    const { id, table, isGuided } = this.room;
    if (!this.#mySeats.length) return;
    if (!isGuided) this.#result ??= new LatestResult(id, this.game);
    if (presentPlayers(table).some(({ bot }) => bot === "reader")) this.#reads ??= loadReads(id, this.game);
    const seat = this.#ownSeat;
    if (seat === null || isGuided || !hasCoach(table.view.game.name)) return;
    this.#takeaway ??= new Resource("takeaway", async (request) => {
      const { record } = await requestReplay(request, id, this.game);
      return request("POST", "takeaways", { body: { record, seat } });
    });
  }

  /** Stop loading anything for the ending. */
  close() {
    this.#result?.close();
    this.#reads?.cancel();
    this.#takeaway?.cancel();
  }

  /** The address of this game's review, for the owner's seat if there is one. */
  get #reviewAddress() {
    const seat = this.#ownSeat;
    return `#/review/${this.room.id}/${this.game}${seat === null ? "" : `/p${seat + 1}`}`;
  }

  /** Draw the one line that offers the coach's lesson. It keeps its height, so that no button moves under a finger. */
  #lessonLine() {
    if (!this.#takeaway) return null;
    if (!this.#takeaway.value) return loadFailure(this.#takeaway) ?? h("p.lesson-line", t("takeaway.seeking"));
    const { lesson, moment } = this.#takeaway.value;
    if (!moment) return h("p.lesson-line", t("takeaway.nothing"));
    const text = lesson ? t("takeaway.lesson", { lesson: lesson.name }) : t("takeaway.one-thing");
    return h("p.lesson-line", h("a.link", { href: this.#reviewAddress }, text));
  }

  /** The seats that the people on this device had. */
  get #mySeats() {
    const { table, seats } = this.room;
    return [...table.seats.keys()].filter((seat) => seats.connectionOf(table.seats[seat]));
  }

  /** The seat of this device's one owner. A spectator and a shared device have none. */
  get #ownSeat() {
    const { isShared, holder } = this.room.seats;
    return isShared ? null : (holder?.table?.seat ?? null);
  }

  /** Whether there is cause for confetti here: the owner has won by their own play, or the device has no one owner. */
  #isCelebrated() {
    const { table } = this.room;
    const seat = this.#ownSeat;
    return seat === null || (table.winners.includes(seat) && !facesAt(table)[seat].stand_in_played);
  }

  /** Draw the felt with the winner named, and everyone on a step. @param {Scene} scene @param {Child} corner */
  podium(scene, corner) {
    const isCelebrated = this.#isCelebrated();
    const tieBreak = tieBreakText(scene, this.places);
    return h(
      "div.podium.felt",
      { key: "podium" },
      h("div.facts", corner),
      isCelebrated && this.#ownSeat !== null && h("p.cheer", t("end.you-won")),
      h("h2.verdict", winnerText(scene)),
      h("p.reason", reasonText(scene)),
      tieBreak && h("p.reason", tieBreak),
      h(
        "ol.ranking",
        ranking(this.places).map(({ seat, place }) => podiumStep(scene, seat, place)),
      ),
      isCelebrated && confetti(),
    );
  }

  /** Draw what can be done next, my result, the evening's score, and the chart.
   * @param {Scene} scene @param {() => void} openLobby */
  view(scene, openLobby) {
    const { table, id, seats, isGuided, results } = this.room;
    const game = scene.view.game.name;
    const people = table.players.filter((player) => !player.bot);
    const unready = peopleAt(table).filter((player) => !player.ready);
    const standingBy = people.filter(({ id }) => !table.seats.includes(id) && seats.shown?.presence.here.includes(id));
    const showPastGames = () => openSheet("options.title", () => pastGames(id, table));
    return h(
      "div.ending",
      h(
        "div.stack",
        isGuided && h("p.tip", t(`${game}.guide-done`)),
        standingBy.length > 0 && h("p.note", t("end.standing-by", { names: list(standingBy.map(nameOf)) })),
        table.players.map((player) => player.replaced && h("p.note", botFailureText(player))),
        this.#lessonLine(),
        h(
          "div.pair",
          this.#playAgainButton(game),
          hasCoach(game) && h("a.button.second", { href: this.#reviewAddress }, t("review.open")),
        ),
        this.#mySeats.length > 0 && nextGameLink(),
        people.some((player) => player.ready) &&
          h("p", { role: "status" }, t("end.rematch-waits", { names: list(unready.map(nameOf)) })),
        h(
          "div.row",
          h("button.link", { onclick: () => sharePicture(scene, this.places) }, t("end.share")),
          seats.mine.length > 0 && !isGuided && h("button.link", { onclick: openLobby }, t("end.arrange")),
          h("a.link", { href: `#/replay/${id}/${this.game}` }, t("replay.title")),
          recordLink(`api/tables/${id}/record?game=${this.game}`),
          table.games > 1 && h("button.link", { onclick: showPastGames }, t("end.games")),
        ),
        watchingNote(id),
        this.#result?.view(),
        this.#reads && readsOnMe(this.#reads, this.#mySeats, scene.names),
        table.games > 1 && eveningScore(table),
      ),
      pointsChart(game, results.all, scene.names, highlights(table, scene, results.all)),
    );
  }

  /** Draw the button for a rematch, or after the guided game for a full one. @param {string} game */
  #playAgainButton(game) {
    const { table, isGuided, commands } = this.room;
    const playFullGame = () => openTable(game, againstBots(tableChoice(game)));
    if (isGuided) return h("button.primary", { onclick: playFullGame }, t("guide.next"));
    if (!this.#mySeats.length) return null;
    const isReady = this.#mySeats.every((seat) => playerOf(table, table.seats[seat])?.ready);
    return h("button.primary", { disabled: isReady, onclick: () => commands.setReady(true) }, t("end.rematch"));
  }
}

/** Draw one seat on the podium, with its place and points. @param {Scene} scene @param {number} seat @param {number} place from 1 */
function podiumStep({ view, names, faces = [] }, seat, place) {
  const label = whoPlayedLabel(faces[seat]);
  const unit = h("span.unseen", t(`${view.game.name}.unit`));
  return h(
    "li",
    { class: { first: place === 1 } },
    portrait(faces[seat], seat, place === 1 ? "glad" : "sad"),
    h("strong.name", { dir: "auto", translate: "no" }, names[seat]),
    label && h("span.tag", label),
    h(
      "div.step",
      { style: { "--place": place } },
      h("b", t("end.place", { n: place })),
      h("span", h("span.points", { "data-points": seat }, unit, view.points[seat])),
    ),
  );
}

/** Draw how many games each player has won at the table, the most first. @param {Table} table */
function eveningScore(table) {
  const rows = table.players
    .filter((player) => player.wins > 0 || presentPlayers(table).includes(player))
    .sort((a, b) => b.wins - a.wins)
    .map((player) =>
      h("li", h("span.name", { dir: "auto" }, nameOf(player)), h("b", t("lobby.wins", { n: player.wins }))),
    );
  return h("div", h("p.small", t("end.score")), h("ul.score", rows));
}
