// A way to get good: what my games say, the ladder, and the drills.

import { profile } from "../me/profile.js";
import { GameHistory } from "../me/results.js";
import { againstBots, myBox, openTable, tableChoice } from "../play/new-table.js";
import { lineChart } from "../ui/chart.js";
import { h } from "../ui/dom.js";
import { menu, poster } from "../ui/games.js";
import { icon } from "../ui/icons.js";
import { store } from "../ui/storage.js";
import { t } from "../ui/text.js";
import { ladder } from "./ladder.js";
import { progress } from "./progress.js";
import { Training } from "./training.js";

const GAMES_COUNTED = 200;

/** The screen "Get better". */
export default class StudyScreen {
  results = new GameHistory();
  /** For each game whose box I have typed in. */
  trainings = new Map(
    menu.games.flatMap(({ name, drills }) => {
      const rules = drills.length > 0 && myBox(name);
      return rules ? [[name, new Training({ name, players: tableChoice(name).players, rules })]] : [];
    }),
  );

  constructor() {
    this.results.load(GAMES_COUNTED);
  }

  /** The text for the browser's tab while this screen is shown. */
  title() {
    return t("study.title");
  }

  /** Draw this screen. */
  view() {
    return h(
      "div.home",
      h("h1", { tabindex: -1, "data-focus": true }, this.title()),
      this.results.status(),
      h(
        "div.columns",
        menu.games
          .filter(({ drills }) => drills.length)
          .map((entry) => gamePanel(entry, this.results.entries, this.trainings.get(entry.name))),
      ),
    );
  }
}

/** Draw one game's panel for getting better: my progress, my due mistakes, the ladder, and the drills.
 * @param {MenuEntry} entry @param {Entry[]} entries @param {Training} [training] */
function gamePanel({ name, drills }, entries, training) {
  const { games, n, isEnough, losses, leak } = progress(name, entries);
  const due = profile?.mistakes.filter(({ game }) => game === name).length ?? 0;
  const later = profile?.mistakes_to_come.filter((game) => game === name).length ?? 0;
  const top = 2 * Math.ceil(Math.max(1, ...losses) / 2);
  /** A theme is a lesson that was broken, or else a stage of the round. @param {string} theme */
  const themeName = (theme) => t(drills.includes(theme) ? `lesson.${theme}.title` : `stage.${theme}`);
  const findings = [
    lineChart(
      t("study.chart"),
      losses.map((_, index) => index + 1),
      losses.map((loss) => [loss]),
      [t("study.you")],
      [0, top],
    ),
    leak &&
      h(
        "p.note",
        `${t("study.leak", { ...leak, theme: themeName(String(leak.theme)) })} ${t(`study.${leak.sureness}`)} `,
        drills.includes(String(leak.theme)) && h("a.link", { href: `#/drill/${leak.theme}` }, t("study.practise")),
      ),
    !leak && h("p", t("study.no-leak")),
  ];
  const links = drills.map((lesson) =>
    h(
      "li",
      h(
        "a",
        { href: `#/drill/${lesson}` },
        h("strong", t(`lesson.${lesson}.title`)),
        h("span.small", t(`lesson.${lesson}.reason`)),
      ),
      icon("next"),
    ),
  );
  const playWithHints = () => {
    store("hints", true);
    return openTable(name, againstBots(tableChoice(name)));
  };
  return h(
    "section.panel",
    poster(name),
    h("h2", t("study.progress", { game: name })),
    h("p.small", games ? [t("study.sample", { n, games }), " ", !isEnough && t("study.too-few")] : t("study.no-games")),
    isEnough && findings,
    due > 0
      ? h("a.button.second", { href: `#/mistakes/${name}` }, t("mistakes.due", { n: due }))
      : later > 0 && h("p.small", t("mistakes.later", { n: later })),
    h("button.primary", { onclick: playWithHints }, t("study.play")),
    h("a.button", { href: `#/daily/${name}` }, t("daily.title")),
    training?.view(),
    h("a.button", { href: `#/cheat/${name}/${tableChoice(name).players}` }, t("cheat.title")),
    ladder(name),
    h("h2", t("study.drills")),
    h("ul.rows", links),
  );
}
