// The way in for someone with an invitation: a name, a portrait and a seat.

import { api } from "../shared/api.js";
import { h, redraw } from "../shared/dom.js";
import { lineForm } from "../shared/fields.js";
import { poster, sitDown } from "../shared/games.js";
import { realBrowserOffer } from "../shared/links.js";
import { changeMe, me, portraitChoice } from "../shared/me.js";
import { recall, tokensFor } from "../shared/memory.js";
import { company, nameOf } from "../shared/names.js";
import { explain } from "../shared/overlays.js";
import { list, t } from "../shared/text.js";
import { Lost, loading } from "./passages.js";

/** It is shown before anything that draws a table has been fetched. */
export class Door {
  /** @type {Table | undefined} */
  table;
  /** @type {Lost | undefined} */
  lost;

  #leaving = new AbortController();

  /** @param {string} id @param {string} invite @param {() => unknown} enter once I have sat down, in any tab */
  constructor(id, invite, enter) {
    this.id = id;
    this.invite = invite;
    for (const event of ["seated", "storage"])
      addEventListener(event, () => tokensFor(id).length && enter(), { signal: this.#leaving.signal });
    api("GET", `tables/${id}`)
      .then((table) => Object.assign(this, { table }))
      .catch((error) => Object.assign(this, { lost: new Lost(explain(error)) }))
      .then(redraw);
  }

  close() {
    this.#leaving.abort();
  }

  view() {
    return this.lost?.view() ?? (this.table ? door(this.id, this.invite, this.table) : loading());
  }
}

/** @param {string} id @param {string} invite @param {Table} table */
export function door(id, invite, table) {
  const game = table.view.game.name;
  const isFull = !table.seats.includes(null);
  const taken = table.players.flatMap(({ bot, portrait }) => (bot ? [] : [portrait]));
  const focus = (/** @type {HTMLElement} */ input) => input.focus({ preventScroll: true });
  const join = async (/** @type {string} */ name) => {
    await changeMe({ name });
    return sitDown(id, invite, me());
  };
  return h(
    "section.panel.narrow",
    h("h1.unseen", { tabindex: -1, "data-focus": true }, t(`${game}.name`)),
    poster(game),
    realBrowserOffer(),
    h("p", t(`${game}.about`)),
    table.players.length > 0 && h("p.small", t("door.present", { names: list(company(table).map(nameOf)) })),
    isFull && h("p.note", t("door.full")),
    portraitChoice(undefined, undefined, taken),
    lineForm(t("door.name"), t(isFull ? "door.stand-by" : "door.sit"), join, {
      value: recall("name", ""),
      maxlength: 40,
      created: focus,
    }),
    h("a.link", { href: `#/t/${id}/watch` }, t("door.watch")),
  );
}
