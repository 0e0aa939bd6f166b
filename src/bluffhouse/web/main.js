// Starts the page, and shows the screen that the address names.

import { Drill } from "./coach/drill.js";
import { ReviewScreen } from "./coach/review.js";
import { Scorepad } from "./coach/scorepad.js";
import { Study } from "./coach/study.js";
import { Home } from "./screens/home.js";
import { Handover, Lost, Story } from "./screens/passages.js";
import { ReplayScreen } from "./screens/replay.js";
import { applyTheme, settings } from "./screens/settings.js";
import { h, mount, redraw } from "./shared/dom.js";
import { loadMenu, menu } from "./shared/games.js";
import { iconButton } from "./shared/icons.js";
import { closeSheet, openSheet, overlays } from "./shared/overlays.js";
import { t, useLanguage } from "./shared/text.js";
import { TableScreen } from "./table/screen.js";

/** @returns {Page} */
function route() {
  const [kind, id, extra] = location.hash.split("/").slice(1);
  if (!kind) return new Home();
  if (kind === "t" && id) return new TableScreen(id, extra);
  if (kind === "replay") return new ReplayScreen(id, extra);
  if (kind === "review") return new ReviewScreen(id, extra);
  if (kind === "study") return new Study();
  if (kind === "drill" && menu.games.some((game) => game.drills.includes(id))) return new Drill(id);
  if (kind === "pad") return new Scorepad();
  if (kind === "move" && id && extra) return new Handover(id, extra);
  if (kind === "learn" && menu.games.some((game) => game.name === id)) return new Story(id);
  return new Lost(t("denied.no-table"));
}

applyTheme();
await loadMenu();
await useLanguage(Object.keys(menu.languages));
let page = route();

addEventListener("hashchange", () => {
  page.close?.();
  closeSheet();
  page = route();
  scrollTo(0, 0);
  redraw();
});

// The Enter that confirms Chinese or Japanese input must not send the form. Safari marks it only by its code.
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
});

mount(/** @type {HTMLElement} */ (document.getElementById("app")), () => {
  document.title = [page.title?.(), "Bluffhouse"].filter(Boolean).join(" · ");
  return [
    h(
      "header.bar",
      h("a.brand", { href: "#/" }, h("img", { src: "icon.svg", alt: "" }), h("span", "Bluffhouse")),
      h("div.tools", page.tools?.()),
      iconButton("globe", t("settings.title"), () => openSheet("settings.title", settings)),
    ),
    h("main", { key: page }, page.view()),
    overlays(),
  ];
});
