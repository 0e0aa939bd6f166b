// A way to get good: what my games say, and the drills.

import { api, Refused } from "../shared/api.js";
import { lineChart } from "../shared/chart.js";
import { h, redraw } from "../shared/dom.js";
import { againstBots, menu, myBox, openTable, poster, wishFor } from "../shared/games.js";
import { icon } from "../shared/icons.js";
import { remember } from "../shared/memory.js";
import { explain, notify } from "../shared/overlays.js";
import { loadReplay } from "../shared/records.js";
import { t } from "../shared/text.js";
import { myGames, noteReview, progress } from "./progress.js";
import { Training } from "./training.js";

export class Study {
  unreviewed = myGames().filter(({ marks }) => !marks);
  /** For each game whose box I have typed in. */
  trainings = new Map(
    menu.games.flatMap(({ name, drills }) => {
      const rules = drills.length > 0 && myBox(name);
      return rules ? [[name, new Training({ name, players: wishFor(name).players, rules })]] : [];
    }),
  );

  constructor() {
    this.catchUp();
  }

  async catchUp() {
    for (let played = this.unreviewed.at(-1); played; played = this.unreviewed.at(-1)) {
      /** By round, since a review that is tried again starts again. @type {RoundReview[]} */
      const rounds = [];
      const onevent = (/** @type {Json} */ event) =>
        event.type === "round" && Object.assign(rounds, { [event.round]: event });
      try {
        const { record, history } = await loadReplay(played.id, played.number);
        await api("POST", "reviews", { body: new Blob([record]), onevent });
        noteReview(played, rounds, history);
      } catch (error) {
        const isGone = error instanceof Refused && error.status === 404;
        if (!isGone) this.unreviewed = [];
        if (!isGone) notify(explain(error));
      }
      this.unreviewed.pop();
      redraw();
    }
  }

  title() {
    return t("study.title");
  }

  view() {
    const n = this.unreviewed.length;
    return h(
      "div.home",
      h("h1", { tabindex: -1, "data-focus": true }, this.title()),
      h("p.lead", { role: "status" }, n > 0 && t("study.catching-up", { n })),
      h(
        "div.columns",
        menu.games.filter(({ drills }) => drills.length).map((entry) => section(entry, this.trainings.get(entry.name))),
      ),
    );
  }
}

/** @param {MenuEntry} entry @param {Training} [training] */
function section({ name, drills }, training) {
  const { games, n, isEnough, losses, leak } = progress(name);
  const top = 2 * Math.ceil(Math.max(1, ...losses) / 2);
  const findings = [
    lineChart(
      t("study.chart"),
      losses.map((_, index) => index + 1),
      losses.map((loss) => [loss]),
      [t("study.you")],
      top,
    ),
    leak &&
      h(
        "p.note",
        `${t("study.leak", leak)} ${t(`study.${leak.sureness}`)} `,
        drills.includes(leak.theme) && h("a.link", { href: `#/drill/${leak.theme}` }, t("study.practise")),
      ),
    !leak && h("p", t("study.no-leak")),
  ];
  const links = drills.map((theme) =>
    h(
      "li",
      h(
        "a",
        { href: `#/drill/${theme}` },
        h("strong", t(`drill.${theme}.name`)),
        h("span.small", t(`drill.${theme}.rule`)),
      ),
      icon("next"),
    ),
  );
  const playWithHints = () => {
    remember("hints", true);
    return openTable(name, againstBots(wishFor(name)));
  };
  return h(
    "section.panel",
    poster(name),
    h("h2", t("study.progress", { game: name })),
    h("p.small", games ? [t("study.sample", { n, games }), " ", !isEnough && t("study.too-few")] : t("study.no-games")),
    isEnough && findings,
    h("button.primary", { onclick: playWithHints }, t("study.play")),
    training?.view(),
    h("a.button", { href: `#/cheat/${name}/${wishFor(name).players}` }, t("cheat.title")),
    h("h2", t("study.drills")),
    h("ul.rows", links),
  );
}
