// Small screens: a narrow panel, a dead end, and what stands in for something that has not loaded yet.

import { h } from "./dom.js";
import { messageText, t } from "./text.js";

/** A narrow panel with a title, as a whole screen. @param {string} title @param {...Child} content */
export const narrowPanel = (title, ...content) =>
  h("section.panel.narrow", h("h1", { tabindex: -1, "data-focus": true }, title), content);

/** The word "Loading…", as a whole screen. */
export const loading = () => h("p.loading", { role: "status" }, t("connection.loading"));

/** The button that leads out of a dead end. */
const homeButton = () => h("a.button.primary", { href: "#/" }, t("lost.home"));

/** The button that tries at once to load a resource again. @param {Resource<Json>} resource */
const reloadButton = (resource) => h("button", { onclick: () => resource.reload() }, t("load.again"));

/** A screen that says why a link leads nowhere, with a way home. @param {string} reason */
export const errorPanel = (reason) => narrowPanel(t("lost.title"), h("p", reason), homeButton());

/** What failed to load and why, with a button that tries again at once. It is nothing unless loading has failed.
 * @param {Resource<Json> | undefined} resource */
export function loadFailure(resource) {
  if (!resource?.error) return null;
  const params = { what: resource.subject, cause: resource.error.reason };
  return h(
    "div.stack.load-failure",
    h("p.note", { role: "alert" }, t("load.failed-because", params)),
    reloadButton(resource),
  );
}

/** The screen to show until a resource has loaded: "Loading…", or what failed. @param {Resource<Json>} resource */
export function loadingScreen(resource) {
  const { error } = resource;
  if (!error) return loading();
  const isBadLink = [400, 404, 422].includes(error.status) && error.reason.code !== "denied.http";
  if (!isBadLink) return narrowPanel(t("load.title"), loadFailure(resource), homeButton());
  return narrowPanel(
    t("lost.title"),
    h("p", { role: "alert" }, `${t("load.failed", { what: resource.subject })} ${messageText(error.reason)}`),
    homeButton(),
    reloadButton(resource),
  );
}
