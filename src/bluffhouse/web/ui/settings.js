// What each person sets for their own browser.

import { h } from "./dom.js";
import { select, toggle } from "./fields.js";
import { menu } from "./games.js";
import { readStored, store } from "./storage.js";
import { t, useLanguage } from "./text.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.onchange = applyTheme;

/** Make the page light or dark, as chosen or as the device is. */
export function applyTheme() {
  const theme = readStored("theme", "auto");
  const devicesTheme = prefersDark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = theme === "auto" ? devicesTheme : theme;
}

/** Make the handler of a setting's field, which stores the new value and then applies it.
 * @param {string} key @param {() => unknown} apply */
const storeAndApply = (key, apply) => (/** @type {Json} */ value) => {
  store(key, value);
  return apply();
};

/** Draw the choices of language, theme and sound. */
export function settingsForm() {
  /** @type {[string, string][]} */
  const themes = ["auto", "light", "dark"].map((theme) => [theme, t(`settings.${theme}`)]);
  const speak = storeAndApply("language", () => useLanguage(Object.keys(menu.languages)));
  return [
    select(t("settings.language"), document.documentElement.lang, Object.entries(menu.languages), speak),
    h("p.small", t("settings.translated")),
    select(t("settings.theme"), readStored("theme", "auto"), themes, storeAndApply("theme", applyTheme)),
    toggle(t("settings.sound"), readStored("sound", false), (isOn) => store("sound", isOn)),
  ];
}
