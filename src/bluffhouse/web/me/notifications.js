// This browser's subscription to notifications, which the server pushes even while the page is closed.

import { api, requestOnce } from "../ui/api.js";
import { h, redraw } from "../ui/dom.js";
import { toggle } from "../ui/fields.js";
import { notify } from "../ui/notices.js";
import { Queue } from "../ui/queue.js";
import { readStored, store } from "../ui/storage.js";
import { t } from "../ui/text.js";
import { profile } from "./profile.js";

const work = new Queue();
/** The device and the language for which the server has this browser's subscription, or nothing if it has none. */
let subscribedAs = "";
/** Whether the latest attempt to subscribe has failed. */
let hasFailed = false;

const hasPush = () => "Notification" in globalThis && "PushManager" in globalThis && "serviceWorker" in navigator;

/** Whether this browser's owner has asked for notifications, and the browser allows them. */
const areWanted = () => hasPush() && Notification.permission === "granted" && readStored("notify", false);

/** The key of the text that says why this browser can get no notifications and what would work, if it cannot. */
function obstacle() {
  // An iPad calls itself a Mac, but no Mac has a touch screen.
  const isIPhoneOrIPad = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  const isOnHomeScreen = matchMedia("(display-mode: standalone)").matches;
  if (!isSecureContext) return "notifications.needs-https";
  if (!hasPush()) return isIPhoneOrIPad && !isOnHomeScreen ? "notifications.needs-app" : "notifications.needs-browser";
  if (Notification.permission === "denied") return "notifications.needs-permission";
  return navigator.cookieEnabled ? undefined : "notifications.needs-cookie";
}

/** The bytes that a text in base64url stands for. @param {string} text */
const fromBase64Url = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (sign) => sign.charCodeAt(0));

/** Subscribe at the browser's push service, unless that is done already for the server's present key. */
async function subscribeAtService() {
  await navigator.serviceWorker.register("notifier.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const applicationServerKey = fromBase64Url((await requestOnce("GET", "push/key")).key);
  const earlier = await pushManager.getSubscription();
  const earlierKey = new Uint8Array(earlier?.options.applicationServerKey ?? new ArrayBuffer(0));
  if (earlier && String(earlierKey) === String(applicationServerKey)) return earlier;
  await earlier?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

/** If notifications are wanted, make sure that the server knows where they go and in which language. */
const keepSubscribed = () =>
  work.add(async () => {
    const language = document.documentElement.lang;
    const device = profile?.devices.find(({ is_this }) => is_this);
    const wanted = `${device?.id} ${language}`;
    if (!device || !areWanted() || subscribedAs === wanted) return;
    try {
      const { endpoint, keys } = (await subscribeAtService()).toJSON();
      const body = { endpoint, p256dh: keys?.p256dh, auth: keys?.auth, language };
      await requestOnce("PUT", "push/subscription", { body });
      subscribedAs = wanted;
      hasFailed = false;
    } catch (error) {
      console.warn(error);
      hasFailed = true;
    }
    redraw();
  });

/** Subscribe if notifications are wanted, now and whenever the profile is loaded or the language changes. */
export function startNotifications() {
  addEventListener("profile", keepSubscribed);
  new MutationObserver(keepSubscribed).observe(document.documentElement, { attributeFilter: ["lang"] });
  keepSubscribed();
}

/** Ask for the browser's permission, and subscribe if it is given. */
async function turnOn() {
  store("notify", (await Notification.requestPermission()) === "granted");
  hasFailed = false;
  subscribedAs = "";
  redraw();
  await keepSubscribed();
}

/** End the subscription, at the push service and at the server. */
function turnOff() {
  store("notify", false);
  return work.add(async () => {
    subscribedAs = "";
    const registration = await navigator.serviceWorker.getRegistration();
    const subscription = await registration?.pushManager.getSubscription();
    await Promise.all([subscription?.unsubscribe(), profile && api("DELETE", "push/subscription")]);
  });
}

/** Have the server push a notification now, and say whether it could. */
async function sendTrial() {
  const { is_sent } = await api("POST", "push/trials");
  notify(t(is_sent ? "notifications.trial-sent" : "notifications.trial-failed"));
}

/** Draw how the subscription stands, once notifications are wanted. */
function subscriptionStatus() {
  if (hasFailed) return h("p.fault", { role: "alert" }, t("notifications.failed"));
  if (!subscribedAs) return h("p.small", { role: "status" }, t("notifications.subscribing"));
  return [
    h("p.small", { role: "status" }, t("notifications.on")),
    h("button.link", { onclick: sendTrial }, t("notifications.trial")),
  ];
}

/** Draw the tick for notifications on this device, or say what it would take to get them. */
export function notificationChoice() {
  const reason = obstacle();
  if (reason) return h("p.small", t(reason));
  return [
    toggle(t("notifications.choice"), areWanted(), (isOn) => (isOn ? turnOn() : turnOff())),
    areWanted() ? subscriptionStatus() : h("p.small", t("notifications.about")),
  ];
}

/** Whether it is worth pointing notifications out: they are not working here, and nobody has turned them off. */
export const areNotificationsMissing = () => hasFailed || (!areWanted() && readStored("notify") !== false);
