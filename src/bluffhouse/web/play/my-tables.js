// The home page's lists of the tables at which this browser has a seat.

import { profile } from "../me/profile.js";
import { listedTables, notesOn, onSeatsChanged, tokensFor, unlistTable } from "../me/seats.js";
import { Refused, Resource, screenSignal } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { portrait } from "../ui/faces.js";
import { iconButton } from "../ui/icons.js";
import { facesAt, nameOf, namesAt, namesOfWhoPlayed, nameWithNote, presentPlayers } from "../ui/names.js";
import { notify } from "../ui/notices.js";
import { loadFailure } from "../ui/panels.js";
import { dateText, list, t } from "../ui/text.js";

const TABLES_AT_ONCE = 8;

/** @typedef {{ id: string, table: Table, played_at: number }} TableSummary with the time in seconds since 1970 */

/** Ask for one table's summary, as my seat sees it if its token still holds.
 * @param {Requester} request @param {string} id @returns {Promise<TableSummary[]>} one, or none if the table is gone */
async function requestSummary(request, id, token = tokensFor(id).at(0)) {
  try {
    return [{ id, ...(await request("GET", `tables/${id}/summary`, { token })) }];
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (error.status === 401 && token) return requestSummary(request, id, "");
    // The token is kept, since the server may be on another database only for now.
    if (error.reason.code === "denied.no-table") return [];
    throw error;
  }
}

/** This browser's tables, as two lists: those to go back to, and the finished ones. */
export class MyTables {
  #finishedShown = TABLES_AT_ONCE;
  /** The tables and the profile's news of them, as they were at the last load. */
  #loadedFor = "";
  /** They arrive together, so that the page below moves once. @type {Resource<TableSummary[]>} */
  #summaries = new Resource("tables", async (request) => {
    this.#loadedFor = this.#wanted;
    return (await Promise.all(this.#shownIds.map((id) => requestSummary(request, id)))).flat();
  });

  constructor() {
    const signal = screenSignal();
    onSeatsChanged(() => this.#reloadIfChanged(), signal);
    addEventListener("profile", () => this.#reloadIfChanged(), { signal });
  }

  /** The ids of the tables to show: those in play, by what my profile knows, and then the latest. */
  get #shownIds() {
    const open = profile?.tables.map(({ id }) => id) ?? [];
    const latestFirst = Object.entries(listedTables())
      .sort(([, a], [, b]) => b.at - a.at)
      .map(([id]) => id);
    const others = latestFirst.filter((id) => !open.includes(id));
    return [...latestFirst.filter((id) => open.includes(id)), ...others.slice(0, this.#finishedShown)];
  }

  /** What the lists depend on, as text that can be compared. */
  get #wanted() {
    return JSON.stringify([this.#shownIds.sort(), profile?.tables]);
  }

  /** Load the summaries again if there are other tables to show, or the profile has news of them. */
  #reloadIfChanged() {
    if (this.#wanted !== this.#loadedFor) this.#summaries.reload();
  }

  /** Show some more of the older tables. */
  #showOlder() {
    this.#finishedShown += TABLES_AT_ONCE;
    this.#reloadIfChanged();
  }

  /** Take a table off the list, with a notice that can put it back. @param {TableSummary} summary */
  #unlist({ id, table }) {
    const putBack = unlistTable(id);
    notify(t("home.forgotten", { game: table.view.game.name }), () => {
      putBack();
      this.#reloadIfChanged();
    });
    this.#reloadIfChanged();
  }

  /** Draw the list of the finished tables, or of the others with my turns first. @param {boolean} areOver */
  view(areOver) {
    const isMyTurn = (/** @type {TableSummary} */ { table }) => Number(table.legal_moves.length > 0);
    const summaries = (this.#summaries.value ?? [])
      .filter(({ id, table }) => notesOn(id) && (table.status === "over") === areOver)
      .sort((a, b) => (areOver ? b.played_at - a.played_at : isMyTurn(b) - isMyTurn(a)));
    const hasOlder = areOver && this.#shownIds.length < Object.keys(listedTables()).length;
    const failure = !areOver && loadFailure(this.#summaries);
    if (!summaries.length && !hasOlder && !failure) return null;
    return h(
      "section.panel.tables",
      h("h2", t(areOver ? "home.finished" : "home.unfinished")),
      failure,
      h(
        "ul.rows",
        summaries.map((summary) => tableRow(summary, () => this.#unlist(summary))),
      ),
      hasOlder && h("button.link", { onclick: () => this.#showOlder() }, t("home.older")),
    );
  }
}

/** The tag for how a table stands for me, and whether it is news to point out. @param {Table} table */
function standing(table) {
  const faces = facesAt(table);
  const mine = table.seat === null ? undefined : faces[table.seat];
  if (mine?.resigned) return { text: t("resign.label") };
  if (table.legal_moves.length) return { text: t("table.your-turn"), isNews: true };
  if (table.status !== "over") return { text: t(`home.${table.status}`) };
  if (mine && table.winners.includes(Number(table.seat)) && !mine.stand_in_played)
    return { text: t("home.won"), isNews: true };
  return { text: t("home.winner", { seats: table.winners }, namesOfWhoPlayed(namesAt(table), faces)) };
}

/** Draw one table of a list: its players, its game, how it stands, and the day on which it was played.
 * @param {TableSummary} summary @param {() => unknown} unlist */
function tableRow({ id, table, played_at }, unlist) {
  const { text, isNews } = standing(table);
  const isThisYear = new Date(1000 * played_at).getFullYear() === new Date().getFullYear();
  const date = dateText(played_at, { month: "short", day: "numeric", year: isThisYear ? undefined : "numeric" });
  const names = presentPlayers(table).map((player) =>
    nameWithNote(nameOf(player), table.status === "over" ? player : {}),
  );
  return h(
    "li",
    { key: id },
    h(
      "span.huddle",
      facesAt(table).map((face, seat) => face.name && portrait(face, seat)),
    ),
    h(
      "a",
      { href: `#/t/${id}` },
      h("span", h("strong", t(`${table.view.game.name}.name`)), " ", h("span.tag", { class: { now: isNews } }, text)),
      h("span.small", `${date} · ${list(names)}`),
    ),
    iconButton("close", t("home.forget"), unlist),
  );
}
