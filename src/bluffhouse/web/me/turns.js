// Where people wait for my move: in the tab's title, and as a link from one table to the next.

import { h, redraw } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { startNotifications } from "./notifications.js";
import { loadProfile, myOpenTables } from "./profile.js";

const CHECK_EVERY_MS = 30000;
let isWatching = false;

/** Whether a table is the one that this window shows. @param {string} id */
const isOnScreen = (id) => location.hash.includes(id);

/** My tables in play at which there are other people. */
const tablesWithPeople = () => myOpenTables().filter(({ others }) => others.length);

/** The tables that wait for my move, but for the one on the screen, which speaks for itself. */
const tablesWaiting = () => tablesWithPeople().filter(({ id, is_my_turn }) => is_my_turn && !isOnScreen(id));

/** The start of the tab's title that says how many tables wait for my move, if any do. */
export const turnsTitle = () => tablesWaiting().length > 0 && t("turns.title", { n: tablesWaiting().length });

/** From now on, check for my turns. Timers run in a hidden tab too, if more slowly. */
export function watchTurns() {
  if (isWatching) return;
  isWatching = true;
  startNotifications();
  setInterval(() => tablesWithPeople().length && loadProfile(), CHECK_EVERY_MS);
  addEventListener("hashchange", loadProfile);
  document.addEventListener("visibilitychange", () => document.hidden || loadProfile());
  redraw();
}

/** Find out afresh where else it is my turn, if I have other games with people. Call it after a move. */
export function checkOtherTables() {
  if (tablesWithPeople().some(({ id }) => !isOnScreen(id))) loadProfile();
}

/** Draw the way to the table that has waited longest for my move, if any does. */
export function nextGameLink() {
  const waiting = tablesWaiting();
  if (!waiting.length) return null;
  return h(
    "div.row.next-game",
    h("p.small", t("turns.waiting", { n: waiting.length })),
    h("a.button.primary", { href: `#/t/${waiting[0].id}` }, t("turns.next-game")),
  );
}
