// What every screen with a table has: the felt, the dock below it, and a panel beside them.

import { h, isWithin } from "../shared/dom.js";
import { DOUBLE_TAP } from "../shared/taps.js";
import { t } from "../shared/text.js";

/** @param {{ felt: Child, dock: Child, aside: Child, key?: unknown, isMyTurn?: boolean, isLong?: boolean, isAsideOptional?: boolean }} parts
 *   A long dock scrolls with the page. An optional panel is left out on a phone. */
export function tableLayout({ felt, dock, aside, key, isMyTurn, isLong, isAsideOptional }) {
  const props = {
    class: { now: isMyTurn, long: isLong },
    tabindex: -1,
    "data-focus": true,
    "aria-label": t("table.actions"),
  };
  return h(
    "div.room",
    { key },
    h("div.play", felt, h("section.dock", props, dock)),
    h("aside.panel", { class: { "when-wide": isAsideOptional } }, aside),
  );
}

/** @type {{ key?: unknown, since: number }} */
let shown = { since: 0 };

/** A game's controls. A new key makes new ones, which ignore taps for a moment: those were meant for the old.
 * @param {unknown} key @param {boolean} isBusy @param {Child} controls */
export function controlGroup(key, isBusy, controls) {
  if (key !== shown.key) shown = { key, since: performance.now() };
  const disabled = isWithin(DOUBLE_TAP, shown.since) || isBusy;
  return h("fieldset.controls", { key, disabled, "aria-label": t("table.your-turn") }, controls);
}
