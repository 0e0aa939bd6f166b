// Starts the page, and shows the screen that the address names.

import { loadProfile, profile } from "./me/profile.js";
import { leaveScreen } from "./ui/api.js";
import { h, mount, redraw } from "./ui/dom.js";
import { seatColours } from "./ui/faces.js";
import { loadModule } from "./ui/files.js";
import { loadMenu, menu, withBoards } from "./ui/games.js";
import { iconButton } from "./ui/icons.js";
import { clearNotices, closeSheet, openSheet, overlays } from "./ui/overlays.js";
import { Lost, loading } from "./ui/panels.js";
import { applyTheme, settings } from "./ui/settings.js";
import { myTables, readStored, tokensFor } from "./ui/storage.js";
import { guardTaps } from "./ui/taps.js";
import { hasText, t, useLanguage } from "./ui/text.js";

const keeper = () => loadModule(import("./me/sync.js"));
/** @type {typeof import("./me/turns.js") | undefined} */
let turns;

/** A newcomer needs none of this before their first seat. */
async function keepProfile(isWanted = false) {
  const loaded = await loadModule(import("./me/turns.js"));
  if (!turns) loaded.watchTurns();
  turns = loaded;
  await (await keeper()).sync(isWanted);
  redraw();
}

/** A screen is made only if it is still wanted once its files have come.
 * @template T @param {Promise<T>} module @param {(module: T) => Page} make */
const screen = (module, make) => module.then((loaded) => () => make(loaded));

/** Each secret in a link is cut to its length, in case a chat program has added to it.
 * @param {string[]} parts @returns {Promise<() => Page>} */
async function screenAt([kind, name = "", extra = ""]) {
  const id = name.slice(0, 16);
  const source = id || "file";
  const number = Number.parseInt(extra, 10) || 1;
  const way = extra.slice(0, 12);
  const onlyWatches = /^watch[-_]*$/.test(way);
  if (!kind) return screen(loadModule(import("./play/home.js")), ({ Home }) => new Home());
  const hasCoach = menu.games.some((game) => game.name === name && game.drills.length);
  if (kind === "t" && id && !onlyWatches) {
    if (profile) await (await keeper()).recover(id);
    if (tokensFor(id).length) keepProfile(true);
  }
  if (kind === "t" && way && !onlyWatches && !tokensFor(id).length)
    return screen(loadModule(import("./play/join.js")), ({ Door }) => new Door(id, way, () => route(true)));
  if (kind === "t" && id)
    return screen(
      withBoards(import("./play/table-screen.js")),
      ({ TableScreen }) => new TableScreen(id, way, onlyWatches),
    );
  if (kind === "move" && id && extra)
    return screen(loadModule(import("./play/handover.js")), ({ Handover }) => new Handover(id, extra.slice(0, 22)));
  if (kind === "learn" && hasText(`${name}.guide`))
    return screen(withBoards(import("./learn/tour.js")), ({ Tour }) => new Tour(name));
  if (kind === "replay")
    return screen(withBoards(import("./learn/replay.js")), ({ ReplayScreen }) => new ReplayScreen(source, number));
  if (kind === "review")
    return screen(withBoards(import("./learn/review.js")), ({ ReviewScreen }) => new ReviewScreen(source, number));
  if (kind === "drill" && menu.games.some((game) => game.drills.includes(name)))
    return screen(withBoards(import("./learn/drill.js")), ({ Drill }) => new Drill(name));
  if (kind === "board")
    return screen(withBoards(import("./learn/board/screen.js")), ({ BoardScreen }) => new BoardScreen());
  if (kind === "cheat" && hasCoach)
    return screen(withBoards(import("./learn/cheat-sheet.js")), ({ CheatSheet }) => new CheatSheet(name, extra));
  if (kind === "daily" && hasCoach)
    return screen(withBoards(import("./learn/daily.js")), ({ Daily }) => new Daily(name));
  if (kind === "mistakes" && hasCoach)
    return screen(withBoards(import("./learn/mistakes.js")), ({ Mistakes }) => new Mistakes(name));
  if (kind === "me") return screen(withBoards(import("./me/screen.js")), ({ ProfileScreen }) => new ProfileScreen());
  if (kind === "link" && name)
    return screen(loadModule(import("./me/devices.js")), ({ LinkScreen }) => new LinkScreen(name.slice(0, 22)));
  if (kind === "study") return screen(withBoards(import("./learn/study.js")), ({ Study }) => new Study());
  if (kind === "pad") return screen(withBoards(import("./learn/scorepad.js")), ({ Scorepad }) => new Scorepad());
  return () => new Lost(t("denied.no-table"));
}

/** @type {Page} */
let page = { view: loading };
/** @type {string | undefined} */
let shown;

/** The address names a screen, and then the place within it. Whatever follows that is not ours. */
async function route(isAnew = false) {
  const parts = /^#?((\/[\w-]+)*)/.exec(location.hash)?.[1].split("/").slice(1) ?? [];
  const address = parts.splice(0, { board: 1, drill: 2 }[parts[0]] ?? 3);
  closeSheet();
  if (isAnew || address.join() !== shown) {
    page.close?.();
    leaveScreen();
    clearNotices();
    const waiting = { view: loading };
    [page, shown] = [waiting, undefined];
    redraw();
    const open = await screenAt(address);
    if (page !== waiting) return;
    [page, shown] = [open(), address.join()];
    scrollTo(0, 0);
  }
  page.go?.(...parts);
  redraw();
}

applyTheme();
await Promise.all([loadMenu(), loadProfile()]);
await useLanguage(Object.keys(menu.languages));
addEventListener("seated", () => keepProfile());
if (profile || Object.keys(myTables()).length || readStored("games")?.length) keepProfile();
addEventListener("hashchange", () => route());
await route();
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
  title = [turns?.turnsTitle(), page.title?.(), "Bluffhouse"].filter(Boolean).join(" · ");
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
