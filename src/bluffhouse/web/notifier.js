// The service worker. It does nothing but open the table whose notification is tapped.

const { clients, registration } = /** @type {Json} */ (self);

addEventListener("notificationclick", (/** @type {Json} */ event) => {
  const url = `${registration.scope}#/t/${event.notification.tag}`;
  const show = (/** @type {Json[]} */ tabs) =>
    tabs.find((tab) => tab.url.startsWith(url))?.focus() ?? clients.openWindow(url);
  event.notification.close();
  event.waitUntil(clients.matchAll({ type: "window", includeUncontrolled: true }).then(show));
});
