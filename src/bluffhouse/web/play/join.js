// The way in for someone with an invitation: a name, a portrait and a seat.

import { changeMe, me, portraitChoice } from "../me/profile.js";
import { api } from "../ui/api.js";
import { h, redraw } from "../ui/dom.js";
import { lineForm } from "../ui/fields.js";
import { poster, sitDown } from "../ui/games.js";
import { realBrowserOffer } from "../ui/links.js";
import { nameOf, presentPlayers } from "../ui/names.js";
import { refusalText } from "../ui/overlays.js";
import { Lost, loading } from "../ui/panels.js";
import { readStored, tokensFor } from "../ui/storage.js";
import { list, t } from "../ui/text.js";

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
      .catch((error) => Object.assign(this, { lost: new Lost(refusalText(error)) }))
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
    table.players.length > 0 && h("p.small", t("door.present", { names: list(presentPlayers(table).map(nameOf)) })),
    isFull && h("p.note", t("door.full")),
    portraitChoice(undefined, undefined, taken),
    lineForm(t("door.name"), t(isFull ? "door.stand-by" : "door.sit"), join, {
      value: readStored("name", ""),
      maxlength: 40,
      created: focus,
    }),
    h("a.link", { href: `#/t/${id}/watch` }, t("door.watch")),
  );
}
