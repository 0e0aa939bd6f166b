// The way in for someone with an invitation: a name, and a seat.

import { passage } from "../screens/passages.js";
import { h } from "../shared/dom.js";
import { lineForm } from "../shared/fields.js";
import { emblem } from "../shared/games.js";
import { realBrowserOffer } from "../shared/links.js";
import { recall } from "../shared/memory.js";
import { company, nameOf } from "../shared/names.js";
import { list, t } from "../shared/text.js";

/** @param {import("./room.js").Room} room @param {(name: string) => unknown} join */
export function door(room, join) {
  const { table } = room;
  const game = table.view.game.name;
  const isFull = !table.seats.includes(null);
  const focus = (/** @type {HTMLElement} */ input) => input.focus();
  return passage(
    t(`${game}.name`),
    realBrowserOffer(),
    emblem(game),
    h("p", t(`${game}.about`)),
    table.players.length > 0 && h("p.small", t("door.present", { names: list(company(table).map(nameOf)) })),
    isFull && h("p.note", t("door.full")),
    lineForm(t("door.name"), t(isFull ? "door.stand-by" : "door.sit"), join, {
      value: recall("name", ""),
      maxlength: 40,
      created: focus,
    }),
    h("a.link", { href: `#/t/${room.id}/watch` }, t("door.watch")),
  );
}
