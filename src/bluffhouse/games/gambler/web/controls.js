// The moves of Gambler × Gamble!

import { h } from "../shared/dom.js";
import { choices, moveButtons, numbersOf } from "../shared/moves.js";
import { confirm } from "../shared/overlays.js";
import { t } from "../shared/text.js";
import { gamblerCard, JACKPOT, numberShown } from "./cards.js";

/** @import { GamblerView } from "shapes" */

/** Draw the buttons for a seat's legal moves: a draft, a fate card, a nudge, or buying and flipping.
 * @param {GamblerView} view @param {Play} play */
export function controls(view, play) {
  const { cards } = view.game.rules;
  const seat = Number(view.seat);
  const button = moveButtons((move) =>
    move === `flip ${JACKPOT}` ? confirm("gambler.do.flip", t("gambler.flip-warning"), () => play(move)) : play(move),
  );
  /** @param {number} n */
  const worth = (n) => {
    if (n === JACKPOT) return h("small", t("gambler.wins"));
    const { pays, grants } = cards[n];
    return h(
      "small",
      t("gambler.pays", { n: pays }),
      !view.fates[seat].includes(grants) && h("em", t("gambler.grants", { n: grants })),
    );
  };
  const footnote = h("p.small", t("gambler.reconstructed"));

  switch (view.phase) {
    case "draft": {
      const pick = (/** @type {number} */ n) =>
        button("tile", `draft ${n}`, gamblerCard(n), h("strong", t(`gambler.cast.${n}`)), worth(n));
      return [h("div.tiles", choices(view.legal_moves, "draft").map(pick)), footnote];
    }
    case "nudge": {
      const nudge = (/** @type {string} */ move) => {
        const [shift] = numbersOf(move);
        return button(
          "tile",
          move,
          h("strong.large", ["−1", "0", "+1"][shift + 1]),
          h("small", t(shift ? "gambler.for-a-coin" : "gambler.no-nudge")),
        );
      };
      return h("div.tiles", view.legal_moves.map(nudge));
    }
    case "action": {
      const buy = (/** @type {number} */ n) =>
        button(
          "offer",
          `buy ${n}`,
          gamblerCard(n),
          h("span.coin", { "aria-hidden": true }, cards[n].cost),
          h("span.unseen", t("gambler.do.buy", { n: cards[n].cost })),
          worth(n),
        );
      const flip = (/** @type {number} */ n) => {
        const effect = n === JACKPOT ? t("gambler.becomes") : t("gambler.pays", { n: cards[n].lucky });
        return button(
          "offer",
          `flip ${n}`,
          gamblerCard(numberShown(n, true), { isLucky: true }),
          h("small", effect, h("em", t("gambler.do.flip"))),
        );
      };
      const offers = [choices(view.legal_moves, "buy").map(buy), choices(view.legal_moves, "flip").map(flip)];
      return [h("div.offers", offers, button("offer.second", "pass", t("gambler.do.pass"))), footnote];
    }
    default:
      return h(
        "div.hand",
        choices(view.legal_moves, "fate").map((n) =>
          button("in-hand.fate", `fate ${n}`, h("span.unseen", t("gambler.fate")), n),
        ),
      );
  }
}
