// What each person sets for their own browser.

import { h } from "./dom.js";
import { select, toggle } from "./fields.js";
import { menu } from "./games.js";
import { readStored, store } from "./storage.js";
import { t, useLanguage } from "./text.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.onchange = applyTheme;

export function applyTheme() {
  const theme = readStored("theme", "auto");
  document.documentElement.dataset.theme = theme === "auto" ? (prefersDark.matches ? "dark" : "light") : theme;
}

/** @param {string} key @param {() => unknown} apply */
const setting = (key, apply) => (/** @type {Json} */ value) => {
  store(key, value);
  return apply();
};

export function settings() {
  /** @type {[string, string][]} */
  const themes = ["auto", "light", "dark"].map((theme) => [theme, t(`settings.${theme}`)]);
  const speak = setting("language", () => useLanguage(Object.keys(menu.languages)));
  return [
    select(t("settings.language"), document.documentElement.lang, Object.entries(menu.languages), speak),
    h("p.small", t("settings.translated")),
    select(t("settings.theme"), readStored("theme", "auto"), themes, setting("theme", applyTheme)),
    toggle(t("settings.sound"), readStored("sound", false), (isOn) => store("sound", isOn)),
  ];
}
