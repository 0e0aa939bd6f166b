// Starts the page, and shows the screen that the address names.

import { Drill } from "./coach/drill.js";
import { ReviewScreen } from "./coach/review.js";
import { Scorepad } from "./coach/scorepad.js";
import { Study } from "./coach/study.js";
import { Home } from "./screens/home.js";
import { Handover, Lost, Story } from "./screens/passages.js";
import { ReplayScreen } from "./screens/replay.js";
import { applyTheme, settings } from "./screens/settings.js";
import { leaveScreen } from "./shared/api.js";
import { h, mount, redraw } from "./shared/dom.js";
import { art, loadMenu, menu } from "./shared/games.js";
import { iconButton } from "./shared/icons.js";
import { clearNotices, closeSheet, openSheet, overlays } from "./shared/overlays.js";
import { seatColours } from "./shared/pieces.js";
import { guardTaps } from "./shared/taps.js";
import { t, useLanguage } from "./shared/text.js";
import { TableScreen } from "./table/screen.js";

/** Each secret in a link is cut to its length, in case a chat program has added to it.
 * @param {string[]} parts @returns {Page} */
function screenAt([kind, name = "", extra = ""]) {
  const id = name.slice(0, 16);
  const number = Number.parseInt(extra, 10) || 1;
  if (!kind) return new Home();
  if (kind === "t" && id) return new TableScreen(id, extra.slice(0, 12));
  if (kind === "replay") return new ReplayScreen(id || "file", number);
  if (kind === "review") return new ReviewScreen(id || "file", number);
  if (kind === "study") return new Study();
  if (kind === "drill" && menu.games.some((game) => game.drills.includes(name))) return new Drill(name);
  if (kind === "pad") return new Scorepad();
  if (kind === "move" && id && extra) return new Handover(id, extra.slice(0, 22));
  if (kind === "learn" && art[name]?.guide) return new Story(name);
  return new Lost(t("denied.no-table"));
}

/** @type {Page} */
let page;
/** @type {string | undefined} */
let shown;

/** The address names a screen, and then the place within it. Whatever follows that is not ours. */
function route() {
  const parts = /^#?((\/[\w-]+)*)/.exec(location.hash)?.[1].split("/").slice(1) ?? [];
  const screen = parts.splice(0, parts[0] === "drill" ? 2 : 3);
  closeSheet();
  if (screen.join() !== shown) {
    page?.close?.();
    leaveScreen();
    clearNotices();
    shown = screen.join();
    page = screenAt(screen);
    scrollTo(0, 0);
  }
  page.go?.(...parts);
  redraw();
}

applyTheme();
await loadMenu();
await useLanguage(Object.keys(menu.languages));
route();
addEventListener("hashchange", route);
addEventListener("popstate", redraw);
addEventListener("storage", redraw);
guardTaps();

// The Enter that confirms Chinese or Japanese input must not send the form. Safari marks it only by its code.
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
});

let title = "";
mount(/** @type {HTMLElement} */ (document.getElementById("app")), () => {
  const before = title;
  title = [page.title?.(), "Bluffhouse"].filter(Boolean).join(" · ");
  if (title !== before) document.title = title;
  return [
    h(
      "header.bar",
      h("a.brand", { href: "#/" }, h("img", { src: "icon.svg", alt: "" }), h("span", "Bluffhouse")),
      h("div.tools", page.tools?.()),
      iconButton("globe", t("settings.title"), () => openSheet("settings.title", settings)),
    ),
    h("main", { key: page, style: seatColours(page.colours?.()) }, page.view()),
    overlays(),
  ];
});
dispatchEvent(new Event("mounted"));
