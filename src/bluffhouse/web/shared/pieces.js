// The pieces that every game has: cards, chips, and a mark for each seat.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./text.js";

/** A card on the table. It turns over when its number becomes known. @param {number | null} number */
export function card(number, isPrivate = false) {
  const label = number === null ? t("table.face-down") : t("table.card", { n: number });
  return h(
    "span.card",
    { class: { up: number !== null, private: isPrivate }, role: "img", "aria-label": label },
    h("span.face", number),
    h("span.back"),
  );
}

export const cardSlot = () => h("span.slot", { key: "slot" });

/** An amount in chips of 5, 2 and 1. @param {number} amount */
export function denominations(amount) {
  const rest = amount % 5;
  return [...Array(Math.floor(amount / 5)).fill(5), ...Array(Math.floor(rest / 2)).fill(2), ...Array(rest % 2).fill(1)];
}

/** @param {number} amount */
export function pile(amount, most = 5) {
  const chips = denominations(amount).slice(-most);
  return h(
    "span.pile",
    { "aria-hidden": true },
    chips.map((value) => h(`span.chip.worth-${value}`, value)),
  );
}

/** The style under which each seat has its player's colour. @param {(number | null | undefined)[]} colours by seat */
export const seatColours = (colours = []) =>
  Object.fromEntries(colours.map((colour, seat) => [`--seat-${seat}`, `var(--colour-${colour ?? seat})`]));

/** @param {string} name */
const initialOf = (name) => /[\p{L}\p{N}\p{Extended_Pictographic}]/u.exec(name)?.[0].toUpperCase();

/** A name's initial, or the seat's number where that would not tell two apart. @param {number} seat @param {string[]} names */
export function avatar(seat, names, isBot = false) {
  const initials = names.map(initialOf);
  const isClear = initials[seat] && initials.filter((each) => each === initials[seat]).length === 1;
  return h(
    `span.avatar.seat-${seat}`,
    { "aria-hidden": true },
    isBot ? icon("bot") : isClear ? initials[seat] : seat + 1,
  );
}
