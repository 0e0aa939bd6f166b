// What each person sets for their own browser.

import { h } from "../shared/dom.js";
import { select, toggle } from "../shared/fields.js";
import { menu } from "../shared/games.js";
import { recall, remember } from "../shared/memory.js";
import { t, useLanguage } from "../shared/text.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.onchange = applyTheme;

export function applyTheme() {
  const theme = recall("theme", "auto");
  document.documentElement.dataset.theme = theme === "auto" ? (prefersDark.matches ? "dark" : "light") : theme;
}

/** @param {string} key @param {() => unknown} apply */
const setting = (key, apply) => (/** @type {Json} */ value) => {
  remember(key, value);
  return apply();
};

export function settings() {
  /** @type {[string, string][]} */
  const themes = ["auto", "light", "dark"].map((theme) => [theme, t(`settings.${theme}`)]);
  const speak = setting("language", () => useLanguage(Object.keys(menu.languages)));
  return [
    select(t("settings.language"), document.documentElement.lang, Object.entries(menu.languages), speak),
    h("p.small", t("settings.translated")),
    select(t("settings.theme"), recall("theme", "auto"), themes, setting("theme", applyTheme)),
    toggle(t("settings.sound"), recall("sound", false), (isOn) => remember("sound", isOn)),
  ];
}
