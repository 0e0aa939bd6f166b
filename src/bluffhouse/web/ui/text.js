// Texts in the reader's language. Placeholders are filled as in `locales/__init__.py`.

import { api } from "./api.js";
import { readStored } from "./storage.js";

/** @type {Record<string, string>} */
let texts = {};

/** Load the chosen language, or else the first of the browser's that we have. @param {string[]} ours */
export async function useLanguage(ours) {
  const wishes = [readStored("language", ""), ...navigator.languages];
  const language =
    wishes.map((tag) => ours.find((our) => our.split("-")[0] === tag.split("-")[0])).find(Boolean) ?? "en";
  texts = await api("GET", `messages/${language}`);
  document.documentElement.lang = language;
}

/** Text that runs right to left is always a user's, and is kept from turning its line round. @param {string} text */
export const isolated = (text) =>
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u.test(text) &&
  !text.includes("\u2068")
    ? `\u2068${text}\u2069`
    : text;

/** @param {string} key */
export const hasText = (key) => key in texts;

/** @param {string} key @param {Params} [params] @param {string[]} [names] by seat @returns {string} */
export function t(key, params = {}, names = []) {
  /** @param {Json} value @returns {string} */
  const word = (value) => {
    if (Array.isArray(value)) return value.map(word).join(texts["list.comma"]);
    return value?.code ? t(value.code, value.params, names) : isolated(String(value));
  };
  return (texts[key] ?? key).replace(/\{(\w+)(?::([^{}]+))?\}/g, (_, param, form) => {
    const value = params[param];
    if (!form) return word(value);
    if (form === "name") return list([value].flat().map((seat) => names[seat] ?? t("seat", { number: seat + 1 })));
    if (form.includes("|")) return form.split("|")[value === 1 ? 0 : 1];
    return texts[form.replace("*", value)] ?? String(value);
  });
}

/** "A, B and C". @param {string[]} words */
export function list(words) {
  return [words.slice(0, -1).join(texts["list.comma"]), words.at(-1)].filter(Boolean).join(texts["list.and"]);
}

/** @param {Message} message @param {string[]} [names] */
export const messageText = (message, names) => t(message.code, message.params, names);

/** In the largest unit that leaves it clear. @param {number} seconds */
export function duration(seconds) {
  const [unit, size] =
    Object.entries({ day: 86400, hour: 3600, minute: 60 }).find(
      ([, size]) => seconds > 2 * size || (seconds === size && size > 60),
    ) ?? [];
  if (!size) return t("options.seconds", { n: seconds });
  return Math.round(seconds / size).toLocaleString(document.documentElement.lang, {
    style: "unit",
    unit,
    unitDisplay: "short",
  });
}
