// The felt: a place for each seat, round whatever the game puts in the middle.

import { h } from "../shared/dom.js";
import { art } from "../shared/games.js";
import { avatar } from "../shared/pieces.js";
import { t } from "../shared/text.js";

/** Where the seats go, clockwise from the one at the bottom. @type {Record<number, string[]>} */
const PLACES = { 2: ["near", "far"], 3: ["near", "left", "right"], 4: ["near", "left", "far", "right"] };

/**
 * @param {Scene} scene
 * @param {number} near the seat at the bottom
 * @param {(seat: number) => { status?: Child, speech?: Child }} [live] what only a live table knows of a seat
 */
export function board(scene, near, live = () => ({})) {
  const { view, names, reveal } = scene;
  const game = art[view.game.name];
  const places = PLACES[view.game.players].map((place, offset) => {
    const seat = (near + offset) % view.game.players;
    const { status, speech } = live(seat);
    const isAsked = !reveal && view.to_move.includes(seat);
    const hasWon = (reveal ? scene.paid && /** @type {Params} */ (reveal).winners : view.winners) || [];
    return h(
      `section.place.${place}`,
      {
        key: seat,
        class: { asked: isAsked, won: hasWon.includes(seat) },
        "aria-label": `${t("seat", { number: seat + 1 })}: ${names[seat]}`,
      },
      h(
        "div.who",
        avatar(seat, names),
        h("strong.name", { title: names[seat], dir: "auto", translate: "no" }, names[seat]),
        h(
          "span.points",
          { "data-points": seat, title: t(`${view.game.name}.unit`) },
          h("span.unseen", t(`${view.game.name}.unit`)),
          view.points[seat],
        ),
      ),
      h(
        "div.status",
        hasWon.includes(seat) && h("span.tag.winner", `♛ ${t("table.winner")}`),
        !hasWon.includes(seat) && view.leader === seat && view.round > 0 && h("span.tag.leader", t("table.leader")),
        status,
      ),
      game.seat(scene, seat),
      speech,
    );
  });
  const moment = scene.moment ?? (!reveal && game.warning?.(view));
  return h(
    `div.board.felt.${view.game.name}.of-${view.game.players}`,
    h(
      "p.facts",
      game.facts(view).map((fact) => h("span", fact)),
    ),
    places.slice(1),
    h("div.centre", game.centre(scene), moment && h("p.moment", { key: moment + view.round }, t(moment))),
    places[0],
  );
}
