// How Kuhn poker is drawn. The server puts this folder beside the page's own `shared`.

import { h } from "../shared/dom.js";
import { moveButtons } from "../shared/moves.js";
import { card, pile } from "../shared/pieces.js";
import { t } from "../shared/text.js";

/** @type {GameArt<View & { card: number | null }, Result & { cards: number[] }>} */
export default {
  facts: ({ round, game }) => [t("round.of", { round, rounds: game.rules.rounds })],

  seat({ view, reveal, peek }, seat) {
    const own = seat === view.seat ? view.card : null;
    return h("div.front", card(reveal?.cards[seat] ?? peek?.[seat] ?? own));
  },

  centre: ({ view }) => h("div.kitty", { "data-pot": true }, pile(view.pot), t("kuhn.pot", { n: view.pot })),

  prompt: (view) => t("kuhn.prompt", { n: view.card }),

  controls(view, play) {
    const button = moveButtons(play);
    return h(
      "div.pair",
      view.legal_moves.map((move) => button("second", move, t(`kuhn.do.${move}`))),
    );
  },
};
