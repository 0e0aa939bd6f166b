// The tables at which this browser has a seat.

import { profile } from "../me/profile.js";
import { api } from "../ui/api.js";
import { h, redraw } from "../ui/dom.js";
import { portrait } from "../ui/faces.js";
import { iconButton } from "../ui/icons.js";
import { facesAt, nameOf, namesAt, presentPlayers } from "../ui/names.js";
import { notify } from "../ui/overlays.js";
import { keepTable, myTables, readStored, store } from "../ui/storage.js";
import { list, t } from "../ui/text.js";

const PAGE = 8;

export class MyTables {
  /** @type {Map<string, Table>} */
  tables = new Map();
  listed = PAGE;
  /** What the tables were last fetched for. */
  #wanted = "";
  /** Those in play first, by what my profile knows, and then the latest. */
  get ids() {
    const isOpen = (/** @type {string} */ id) => Number(profile?.tables.some((table) => table.id === id) ?? 0);
    return Object.entries(myTables())
      .sort(([one, a], [other, b]) => isOpen(other) - isOpen(one) || b.at - a.at)
      .map(([id]) => id);
  }

  /** Again whenever the profile has news of them. They arrive together, so that the page below moves once. */
  async #refresh() {
    const ids = this.ids.slice(0, this.listed + (profile?.tables.length ?? 0));
    const wanted = JSON.stringify([[...ids].sort(), profile?.tables]);
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    const fetch = (/** @type {string} */ id) => {
      const read = (/** @type {string | undefined} */ token) => api("GET", `tables/${id}`, { token });
      return (
        read(myTables()[id]?.tokens[0])
          .catch((error) => (error.status === 401 ? read(undefined) : Promise.reject(error)))
          // The token is kept, since the server may be on another database only for now.
          .catch((error) => (error.status === 404 ? undefined : Promise.reject(error)))
      );
    };
    for (const [index, table] of (await Promise.all(ids.map(fetch))).entries())
      if (table) this.tables.set(ids[index], table);
    redraw();
  }

  /** @param {boolean} areOver */
  view(areOver) {
    this.#refresh();
    const tables = [...this.tables]
      .filter(([id, table]) => myTables()[id] && isOver(table) === areOver)
      .sort(([, a], [, b]) => Number(b.legal_moves.length > 0) - Number(a.legal_moves.length > 0));
    const older = areOver && this.listed + (profile?.tables.length ?? 0) < this.ids.length;
    return (
      (tables.length > 0 || older) &&
      h(
        "section.panel.tables",
        h("h2", t(areOver ? "home.finished" : "home.unfinished")),
        h("ul.rows", tables.map(row)),
        older &&
          h("button.link", { onclick: () => Object.assign(this, { listed: this.listed + PAGE }) }, t("home.older")),
      )
    );
  }
}

/** @param {Table} table */
const isOver = (table) => table.status === "over";

/** @param {[string, Table]} entry */
function row([id, table]) {
  const mine = myTables()[id];
  const game = table.view.game.name;
  const forget = () => {
    keepTable(id, null);
    store("unlisted", [...readStored("unlisted", []), id].slice(-500));
    notify(t("home.forgotten", { game }), () => keepTable(id, mine));
  };
  const date = new Date(mine.at).toLocaleDateString(document.documentElement.lang, { month: "short", day: "numeric" });
  const hasResigned = table.players.some((player) => player.id === table.me && player.resigned);
  const hasWon = table.seat !== null && table.winners.includes(table.seat) && !hasResigned;
  const news = table.legal_moves.length && !hasResigned ? t("table.your-turn") : hasWon && t("home.won");
  const result = hasResigned
    ? t("resign.label")
    : isOver(table) && t("home.winner", { seats: table.winners }, namesAt(table));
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
      h(
        "span",
        h("strong", t(`${game}.name`)),
        " ",
        h("span.tag", { class: { now: news } }, news || result || t(`home.${table.status}`)),
      ),
      h("span.small", `${date} · ${list(presentPlayers(table).map(nameOf))}`),
    ),
    iconButton("close", t("home.forget"), forget),
  );
}
