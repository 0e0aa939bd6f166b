// Where people wait for my move: in the tab's title, and by a notification while the page is out of sight.

import { h } from "../ui/dom.js";
import { toggle } from "../ui/fields.js";
import { readStored, store } from "../ui/storage.js";
import { list, t } from "../ui/text.js";
import { loadProfile } from "./profile.js";
import { listed, sync } from "./sync.js";

const EVERY = 30000;
const canNotify = "Notification" in globalThis && "serviceWorker" in navigator;
const notifies = () => canNotify && Notification.permission === "granted" && readStored("notify", false);

const withPeople = () => listed().filter(({ others }) => others.length);

/** The table on the screen speaks for itself. */
const waiting = () => withPeople().filter(({ id, is_my_turn }) => is_my_turn && !location.hash.includes(id));

export const turnsTitle = () => waiting().length > 0 && t("turns.title", { n: waiting().length });

async function look() {
  const known = waiting().map(({ id }) => id);
  await loadProfile();
  for (const { id, game, others } of waiting()) if (!known.includes(id)) announce(id, game, others);
  await sync();
}

/** Timers run in a hidden tab too, if more slowly. */
export function watchTurns() {
  setInterval(() => withPeople().length && look(), EVERY);
  addEventListener("hashchange", look);
  document.addEventListener("visibilitychange", () => document.hidden || look());
}

/** Phones show a notification only through a service worker. @param {string} id @param {string} game @param {string[]} others */
export async function announce(id, game, others) {
  if (!document.hidden || !notifies()) return;
  const options = { body: `${t(`${game}.name`)} · ${list(others)}`, tag: id, icon: "icon.png" };
  await (await navigator.serviceWorker.ready).showNotification(t("table.your-turn"), options);
}

export function notificationChoice() {
  if (!canNotify || Notification.permission === "denied") return h("p.small", t("turns.unavailable"));
  const choose = async (/** @type {boolean} */ isOn) => {
    if (isOn && (await Notification.requestPermission()) === "granted")
      await navigator.serviceWorker.register("notifier.js");
    store("notify", isOn);
  };
  return [toggle(t("turns.notify"), notifies(), choose), notifies() && h("p.small", t("turns.keep-open"))];
}
