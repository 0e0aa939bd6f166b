// Where people wait for my move: in the tab's title, and by a notification while the page is out of sight.

import { h, redraw } from "../ui/dom.js";
import { toggle } from "../ui/fields.js";
import { readStored, store } from "../ui/storage.js";
import { list, t } from "../ui/text.js";
import { loadProfile } from "./profile.js";
import { myOpenTables, syncProfile } from "./sync.js";

const CHECK_EVERY_MS = 30000;
const canNotify = "Notification" in globalThis && "serviceWorker" in navigator;
let isWatching = false;

/** Whether this browser's owner has asked for notifications, and the browser allows them. */
const wantsNotifications = () => canNotify && Notification.permission === "granted" && readStored("notify", false);

/** My tables in play at which there are other people. */
const tablesWithPeople = () => myOpenTables().filter(({ others }) => others.length);

/** The tables that wait for my move, but for the one on the screen, which speaks for itself. */
const tablesWaiting = () =>
  tablesWithPeople().filter(({ id, is_my_turn }) => is_my_turn && !location.hash.includes(id));

/** The start of the tab's title that says how many tables wait for my move, if any do. */
export const turnsTitle = () => tablesWaiting().length > 0 && t("turns.title", { n: tablesWaiting().length });

/** Refresh the profile, and send a notification for each table that has begun to wait for my move. */
async function checkTurns() {
  const known = tablesWaiting().map(({ id }) => id);
  await loadProfile();
  for (const { id, game, others } of tablesWaiting()) if (!known.includes(id)) notifyOfTurn(id, game, others);
  await syncProfile();
}

/** Bring the profile up to date, and from now on check for my turns. Timers run in a hidden tab too, if more slowly.
 * @param {boolean} isWanted whether to make a profile even if there is no new seat for it */
export async function watchTurns(isWanted) {
  if (!isWatching) {
    isWatching = true;
    setInterval(() => tablesWithPeople().length && checkTurns(), CHECK_EVERY_MS);
    addEventListener("hashchange", checkTurns);
    document.addEventListener("visibilitychange", () => document.hidden || checkTurns());
  }
  await syncProfile(isWanted);
  redraw();
}

/** Show the browser's notification that it is my turn, if the page is out of sight. Phones need a service worker for it.
 * @param {string} id the table's @param {string} game @param {string[]} others who waits */
export async function notifyOfTurn(id, game, others) {
  if (!document.hidden || !wantsNotifications()) return;
  const options = { body: `${t(`${game}.name`)} · ${list(others)}`, tag: id, icon: "icon.png" };
  await (await navigator.serviceWorker.ready).showNotification(t("table.your-turn"), options);
}

/** Draw the tick for notifications of my turns, or say that this browser has none. */
export function notificationChoice() {
  if (!canNotify || Notification.permission === "denied") return h("p.small", t("turns.unavailable"));
  const choose = async (/** @type {boolean} */ isOn) => {
    if (isOn && (await Notification.requestPermission()) === "granted")
      await navigator.serviceWorker.register("notifier.js");
    store("notify", isOn);
  };
  const isOn = wantsNotifications();
  return [toggle(t("turns.notify"), isOn, choose), isOn && h("p.small", t("turns.keep-open"))];
}
