// The felt: a place for each seat, round whatever the game puts in the middle.

import { h } from "../ui/dom.js";
import { portrait } from "../ui/faces.js";
import { art } from "../ui/games.js";
import { t } from "../ui/text.js";
import { confetti } from "./pieces.js";

/** Where the seats go, clockwise from the one at the bottom. @type {Record<number, string[]>} */
const PLACES = { 2: ["near", "far"], 3: ["near", "left", "right"], 4: ["near", "left", "far", "right"] };

/** The chips that a revealed round has won or cost a seat, or 0 until they have moved.
 * @param {Scene} scene @param {number} seat */
export const gainOf = ({ view, reveal, paid }, seat) => (paid && art[view.game.name].gain?.(reveal, seat)) || 0;

/** The expression on a seat's portrait. It goes only by what everyone has seen.
 * @param {Scene} scene @param {number} seat */
function moodOf(scene, seat) {
  const gain = gainOf(scene, seat);
  if (gain > 0) return "glad";
  if (gain < -2) return "sad";
  return scene.moment ? "shocked" : "calm";
}

/** Draw the felt for a scene: the game's facts, a place for each seat, the middle, and any banner.
 * @param {Scene} scene
 * @param {number} near the seat at the bottom
 * @param {{ seat?: (seat: number) => { status?: Child, speech?: Child, onportrait?: () => unknown }, corner?: Child, skip?: () => unknown }} [live]
 *   what only a live table has */
export function board(scene, near, live = {}) {
  const { view, reveal } = scene;
  const game = art[view.game.name];
  const places = PLACES[view.game.players].map((side, offset) => {
    const seat = (near + offset) % view.game.players;
    return seatPlace(scene, seat, side, live.seat?.(seat) ?? {});
  });
  const moment = scene.moment ?? (!reveal && game.warning?.(view));
  const isFeast = scene.paid && game.isFeast?.(reveal);
  return h(
    `div.board.felt.of-${view.game.players}`,
    { onclick: live.skip },
    h(
      "div.facts",
      game.facts(view).map((fact) => h("span", fact)),
      live.corner,
    ),
    places.slice(1),
    h("div.centre", game.centre(scene)),
    places[0],
    moment && h(`p.moment.is-${moment.split(".").at(-1)}`, { key: moment + view.round }, t(moment)),
    isFeast && confetti(),
  );
}

/** Draw one seat's place on the felt: its portrait, name, points, tags and cards.
 * @param {Scene} scene @param {number} seat @param {string} side
 * @param {{ status?: Child, speech?: Child, onportrait?: () => unknown }} live */
function seatPlace(scene, seat, side, { status, speech, onportrait }) {
  const { view, names, reveal } = scene;
  // The rules know nothing of resigning, so their results and forecasts may still name a resigned seat.
  const hasResigned = scene.faces?.[seat]?.resigned;
  const winners = reveal ? scene.paid && /** @type {Params} */ (reveal).winners : view.winners;
  const hasWon = Boolean(winners) && winners.includes(seat) && !hasResigned;
  const race = /** @type {Params | undefined} */ (reveal || hasResigned ? undefined : view.forecast);
  const setsApart = (/** @type {number[]} */ seats = []) => seats.includes(seat) && seats.length < names.length;
  const standing = ["clinched", "match_point"].find((key) => setsApart(race?.[key]));
  const gain = gainOf(scene, seat);
  const face = portrait(scene.faces?.[seat] ?? {}, seat, hasWon ? "glad" : moodOf(scene, seat));
  const unit = t(`${view.game.name}.unit`);
  return h(
    `section.place.${side}`,
    {
      key: seat,
      class: { asked: !reveal && view.to_move.includes(seat), won: hasWon || gain > 0 },
      "aria-label": `${t("seat", { number: seat + 1 })}: ${names[seat]}`,
    },
    h(
      "div.who",
      onportrait
        ? h("button.face", { "aria-label": t("table.meet", { name: names[seat] }), onclick: onportrait }, face)
        : face,
      h("strong.name", { title: names[seat], dir: "auto", translate: "no" }, names[seat]),
      h("span.points", { "data-points": seat, title: unit }, h("span.unseen", unit), view.points[seat]),
      gain !== 0 &&
        h("span.gain", { class: { loss: gain < 0 }, "aria-hidden": true }, gain > 0 ? `+${gain}` : `−${-gain}`),
    ),
    h(
      "div.status",
      hasWon && h("span.tag.winner", `♛ ${t("table.winner")}`),
      !hasWon && view.leader === seat && view.round > 0 && h("span.tag.leader", t("table.leader")),
      standing && h("span.tag.now", t(`table.${standing}`)),
      status,
    ),
    art[view.game.name].seat(scene, seat),
    speech,
  );
}
