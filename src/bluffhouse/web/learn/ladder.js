// Opponents in order, each with one thing to learn. Any rung can be tried.

import { profile } from "../me/profile.js";
import { againstBots, openTable, tableChoice } from "../play/new-table.js";
import { h } from "../ui/dom.js";
import { portrait } from "../ui/faces.js";
import { entryFor } from "../ui/games.js";
import { store } from "../ui/storage.js";
import { t } from "../ui/text.js";

/** Draw a game's ladder of bots, each as a button that starts a game against it, with whether I have passed it.
 * @param {string} game */
export function ladder(game) {
  const passed = profile?.rungs[game] ?? [];
  const next = Object.keys(entryFor(game).ladder).find((bot) => !passed.includes(bot));
  const rung = (/** @type {[string, number]} */ [bot, n], /** @type {number} */ index) => {
    const onclick = () => {
      store("hints", false);
      return openTable(game, againstBots({ ...tableChoice(game), bot }), { rules: {} });
    };
    const tag = passed.includes(bot) ? t("ladder.done") : t("ladder.wanted", { n });
    return h(
      "button.rivals",
      { onclick },
      portrait({ bot }, index % 4),
      h(
        "span.grow",
        h("span", h("strong", t(`bot.${bot}.name`)), " ", h("span.tag", { class: { now: bot === next } }, tag)),
        h("small", t(`ladder.lesson.${bot}`)),
      ),
    );
  };
  return [
    h("h2", t("ladder.title")),
    h("p.small", t("ladder.about")),
    h("div.ladder", Object.entries(entryFor(game).ladder).map(rung)),
  ];
}
