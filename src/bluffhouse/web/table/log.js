// The game so far, in words.

import { h } from "../ui/dom.js";
import { sum } from "../ui/numbers.js";
import { hasText, messageText, t } from "../ui/text.js";
import { numbersOf } from "./moves.js";

/** @param {string} game @param {Played} played @param {string[]} names */
export function moveLine(game, [seat, move], names) {
  const [verb, ...rest] = move.split(" ");
  const key = `${game}.move.${verb}`;
  const params = { seat, n: sum(numbersOf(move)), faces: rest.join(" ") };
  return t(rest[0] === "?" && hasText(`${key}-hidden`) ? `${key}-hidden` : key, params, names);
}

/** @param {View} view @param {string[]} names */
export const verdict = (view, names) =>
  t(view.winners.length > 1 ? "end.shared" : "end.winner", { seats: view.winners }, names);

/** Why the chips moved. The felt shows the cards, which the first line lists. @param {Result} result @param {string[]} names */
export const outcome = ({ story }, names) =>
  story.slice(story.length > 1 ? 1 : 0).map((line) => messageText(line, names));

/** @param {Replay} replay @returns {Result[]} in the order of the rounds */
export function resultsOf(replay) {
  return replay.steps.flatMap(({ last_round }, step) =>
    last_round && replay.events[step].some(({ kind }) => kind === "cards-shown") ? [last_round] : [],
  );
}

/** How the last round ended, in a line. @param {View} view @param {string[]} names */
export const recap = ({ last_round }, names) => h("p.small.recap", last_round && outcome(last_round, names).join(" "));

/** A list that stays scrolled to its newest line. @param {string} label @param {Child} lines */
export function feed(label, lines) {
  return h("div.feed", { tabindex: 0, role: "region", "aria-label": label }, h("ol", lines));
}

/** @param {View} view @param {string[]} names @param {(Result | null)[]} results */
export const gameLog = (view, names, results = [view.last_round]) => [
  h("h2", t("table.log")),
  feed(t("table.log"), logLines(view, names, results)),
];

/** One for each move. @param {View} view @param {string[]} names @param {(Result | null)[]} results */
export function logLines(view, names, results) {
  return view.history.map((played, index) => {
    const result = results.find((each) => each?.moves === index + 1);
    return h(
      "li",
      moveLine(view.game.name, played, names),
      result &&
        h(
          "div.result",
          h("strong", t("round.number", result)),
          result.story.map((line) => h("p", messageText(line, names))),
        ),
    );
  });
}
