// The way in for someone with an invitation: a name, a portrait and a seat.

import { changeMe, me, portraitChoice } from "../me/profile.js";
import { onSeatsChanged, sitDown, tokensFor } from "../me/seats.js";
import { Resource, screenSignal } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { lineForm } from "../ui/fields.js";
import { poster } from "../ui/games.js";
import { realBrowserOffer } from "../ui/links.js";
import { nameOf, presentPlayers } from "../ui/names.js";
import { loadingScreen } from "../ui/panels.js";
import { reopenAddress } from "../ui/router.js";
import { readStored } from "../ui/storage.js";
import { list, t } from "../ui/text.js";
import { watchingNote } from "./watching.js";

/** The screen for an invited person with no seat. It is shown before anything that draws a table has been fetched. */
export default class JoinScreen {
  /** @param {string} id @param {string} invite */
  constructor(id, invite) {
    this.id = id;
    this.invite = invite;
    /** @type {Resource<Table>} */
    this.table = new Resource("table", (request) => request("GET", `tables/${id}`));
    onSeatsChanged(() => tokensFor(id).length && reopenAddress(), screenSignal());
  }

  view() {
    return this.table.value ? joinForm(this.id, this.invite, this.table.value) : loadingScreen(this.table);
  }
}

/** Draw the form by which an invited person sits down, or stands by for the next game.
 * @param {string} id @param {string} invite @param {Table} table */
export function joinForm(id, invite, table) {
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
    table.players.length > 0 && h("p.small", t("join.present", { names: list(presentPlayers(table).map(nameOf)) })),
    isFull && h("p.note", t("join.full")),
    watchingNote(id),
    portraitChoice(undefined, undefined, taken),
    lineForm(t("join.name"), t(isFull ? "join.stand-by" : "join.sit"), join, {
      value: readStored("name", ""),
      maxlength: 40,
      created: focus,
    }),
    h("a.link", { href: `#/t/${id}/watch` }, t("join.watch")),
  );
}
