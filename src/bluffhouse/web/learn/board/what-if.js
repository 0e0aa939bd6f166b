// Supposing that a seat is no expert: a bot, a trait, or a fixed mix at one decision.

import { h } from "../../ui/dom.js";
import { inputOf, select } from "../../ui/fields.js";
import { iconButton } from "../../ui/icons.js";
import { percent, sum } from "../../ui/numbers.js";
import { closeSheet, openSheet } from "../../ui/overlays.js";
import { messageText, t } from "../../ui/text.js";

/** Draw the board's choices of what kind of player each seat is, and the decisions whose mix of moves is fixed.
 * @param {BoardScreen} screen @param {string[]} names */
export function whatIf(screen, names) {
  const { game, rivals = [], locks = [] } = screen.setup;
  const label = (/** @type {string} */ name) =>
    t(name.startsWith("trait.") ? `${game}.habit.${name.slice(6)}.name` : `bot.${name}.name`);
  /** @type {[string | null, string][]} */
  const options = [null, ...screen.rivals].map((name) => [name, label(name ?? "expert")]);
  const players = names.map((name, seat) =>
    select(name, rivals[seat] ?? null, options, (chosen) =>
      screen.change({ rivals: names.map((_, each) => (each === seat ? chosen : (rivals[each] ?? null))) }),
    ),
  );
  const fixed = locks.map((lock) => {
    const mix = Object.entries(lock.mix).map(([move, share]) => `${move} ${share}%`);
    const onclick = () => screen.change({ moves: lock.moves, at: lock.moves.length });
    return h(
      "li",
      h("button.link.grow", { onclick }, t("board.locked", { n: lock.moves.length + 1, mix })),
      iconButton("close", t("board.unlock"), () => screen.change({ locks: locks.filter((each) => each !== lock) })),
    );
  });
  const canLock = Boolean(screen.loading?.value && screen.strategies?.usual.options.length);
  return [
    h("h2", t("board.what-if")),
    players,
    h("ul.rows", fixed),
    h("button", { disabled: !canLock, onclick: () => editLock(screen) }, t("board.lock")),
  ];
}

/** Open the sheet with sliders that fix how often each move is made at the present decision.
 * @param {BoardScreen} screen */
function editLock(screen) {
  const { moves, at, locks = [] } = screen.setup;
  const options = screen.strategies?.usual.options ?? [];
  const before = moves.slice(0, at);
  const known = locks.find((lock) => lock.moves.join() === before.join());
  const weights = options.map(({ move, share }) => (known ? (known.mix[move] ?? 0) : percent(share)));
  const total = () => sum(weights);
  const share = (/** @type {number} */ index) => percent(weights[index] / (total() || 1));
  const save = () => {
    const mix = Object.fromEntries(options.flatMap(({ move }, index) => (share(index) ? [[move, share(index)]] : [])));
    screen.change({ locks: [...locks.filter((lock) => lock !== known), { moves: before, mix }].slice(-8) });
    closeSheet();
  };
  openSheet("board.lock", () => [
    h("p.small", t("board.lock-about")),
    options.map(({ label }, index) => {
      const oninput = (/** @type {Event} */ event) => Object.assign(weights, { [index]: inputOf(event).valueAsNumber });
      const slider = h("input", { type: "range", value: String(weights[index]), oninput });
      return h("label.field", h("span", `${messageText(label)} · ${share(index)}%`), slider);
    }),
    h("button.primary", { disabled: !total(), onclick: save }, t("me.save")),
  ]);
}
