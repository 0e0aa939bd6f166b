// The service worker. It shows the notifications that the server pushes, and opens the table of one that is tapped.

const worker = /** @type {Json} */ (self);
const { clients, registration } = worker;

/** Show a notification in place of any earlier one of its table. Each makes the device alert again: Safari ignores
 * `renotify`, so the earlier one is closed first.
 * @param {{ title: string, body: string, table: string | null, language: string }} pushed */
async function show({ title, body, table, language }) {
  const tag = table ?? "trial";
  for (const earlier of await registration.getNotifications({ tag })) earlier.close();
  const options = { body, tag, renotify: true, lang: language, icon: "icon.png", data: { table } };
  await registration.showNotification(title, options);
}

/** Bring a window with a table to the front, or open one. Without a table, it is any window of the page.
 * @param {string | null | undefined} table */
async function openTable(table) {
  const url = table ? `${registration.scope}#/t/${table}` : registration.scope;
  /** @type {Json[]} */
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find((each) => each.url.startsWith(url) && !each.url.endsWith("/watch"));
  await (open ? open.focus() : clients.openWindow(url));
}

/** Tell the server of the subscription that replaces one which the push service has ended. The page's own language
 * cannot be read from here, so the browser's serves until the page is next opened.
 * @param {{ oldSubscription?: PushSubscription, newSubscription?: PushSubscription }} change */
async function renewSubscription({ oldSubscription, newSubscription }) {
  const renewed =
    newSubscription ?? (oldSubscription && (await registration.pushManager.subscribe(oldSubscription.options)));
  if (!renewed) return;
  const { endpoint, keys } = renewed.toJSON();
  // biome-ignore lint/style/noRestrictedGlobals: a service worker has no views, and cannot import ui/api.js
  await fetch("api/push/subscription", {
    method: "PUT",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ endpoint, p256dh: keys.p256dh, auth: keys.auth, language: navigator.language }),
    referrerPolicy: "same-origin",
  });
}

// It keeps no files, so a new version can take over at once.
addEventListener("install", () => worker.skipWaiting());
addEventListener("push", (/** @type {Json} */ event) => event.waitUntil(show(event.data.json())));
addEventListener("pushsubscriptionchange", (/** @type {Json} */ event) => event.waitUntil(renewSubscription(event)));
addEventListener("notificationclick", (/** @type {Json} */ event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.data?.table));
});
