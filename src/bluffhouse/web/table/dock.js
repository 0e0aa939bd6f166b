// Below the felt: the one thing that there is to do now.

import { h } from "../shared/dom.js";
import { art } from "../shared/games.js";
import { iconButton } from "../shared/icons.js";
import { recall, remember } from "../shared/memory.js";
import { nameOf, playerOf } from "../shared/names.js";
import { t, tell } from "../shared/text.js";
import { controlGroup } from "./layout.js";
import { moveLine, recap } from "./log.js";

/** @import { Room } from "./room.js" */

/** Prompts show until a browser has finished a game, unless someone has chosen otherwise. @param {string} game */
export const wantsTips = (game) => recall(`tips.${game}`, !recall(`played.${game}`));

/** @param {Room} room */
export function dock(room) {
  const { scene, stage, asked, table } = room;
  if (scene.reveal) {
    return [
      h(
        "div.story",
        { key: "story", class: { pending: !scene.paid } },
        scene.reveal.story.map((line) => h("p", tell(line, scene.names))),
      ),
      h("button", { class: { primary: stage.waitsForTap }, onclick: () => stage.proceed() }, t("table.continue")),
    ];
  }
  const replaced = room.mine.find((line) => playerOf(table, line.table?.me ?? null)?.stand_in);
  const takeBack = replaced && [
    h("p", t("stand-in.playing", { name: nameOf(playerOf(table, replaced.table?.me ?? null)) })),
    h(
      "button.primary",
      { onclick: () => room.send("PATCH", "/me", { stand_in: false }, replaced) },
      t("stand-in.take-back"),
    ),
  ];
  const { last_round, history, points } = scene.view;
  const isJustOver = last_round && history.length - last_round.moves <= points.length;
  const missed = stage.missedReveal && isJustOver && recap(scene.view, scene.names);
  if (!asked?.table || !stage.isCurrent) return [missed, takeBack ?? waiting(room)];
  return [missed, asked === room.holder ? turn(room, asked.table.view) : cover(room, asked), takeBack];
}

/** @param {Room} room @param {View} view */
function turn(room, view) {
  const { name } = view.game;
  const key = `${view.seat} ${room.holder?.table?.turn}`;
  const hide = () => remember(`tips.${name}`, false);
  return [
    h("h2.prompt", art[name].prompt(view)),
    (room.isGuided || wantsTips(name)) &&
      h("p.tip", art[name].tip(view), !room.isGuided && iconButton("close", t("guide.hide"), hide)),
    controlGroup(
      key,
      room.isLocked(key),
      art[name].controls(view, (move) => room.play(move)),
    ),
  ];
}

/** @param {Room} room @param {import("./line.js").Line} line */
function cover(room, line) {
  const name = nameOf(playerOf(room.table, line.table?.me ?? null));
  const onclick = () => Object.assign(room, { uncovered: line });
  return h(
    "div.cover",
    h("h2", t("cover.pass", { name })),
    h(
      "button.primary",
      { disabled: room.isLocked(`cover ${name} ${line.table?.turn}`), onclick },
      t("cover.lift", { name }),
    ),
  );
}

/** @param {Room} room */
function waiting(room) {
  const { table, scene } = room;
  const { view, names } = scene;
  const { isOut } = art[view.game.name];
  const people = table.players.filter((player) => !player.bot && table.seats.includes(player.id));
  const isSeated = people.some(({ id }) => room.lineOf(id));
  const allOut = people.every(({ id, stand_in }) => stand_in || isOut?.(view, table.seats.indexOf(id)));
  const awaited = people.filter(
    ({ id, stand_in, seconds_left }) =>
      table.to_move.includes(table.seats.indexOf(id)) && !room.lineOf(id) && !stand_in && (seconds_left ?? 99) > 15,
  );
  const isSlow = (/** @type {Player} */ { id }) =>
    !room.shown?.presence.here.includes(id) || performance.now() - room.turnAt > 20000;
  // While the stage catches up, my own turn may be on the felt already.
  const others = view.to_move.filter((seat) => seat !== room.asked?.table?.seat);
  const last = view.history.slice(view.last_round?.moves).at(-1);
  return [
    last && h("p.small", moveLine(view.game.name, last, names)),
    others.length > 0 && h("h2.waiting", t("table.waiting", { seats: others }, names)),
    isSeated &&
      allOut &&
      !table.skip &&
      h("button.primary", { onclick: () => room.change({ skip: true }) }, t("table.skip")),
    isSeated &&
      awaited.filter(isSlow).map((player) => {
        const onclick = () => room.send("POST", "/stand-ins", { seat: table.seats.indexOf(player.id) });
        return h("button.link", { onclick }, t("stand-in.ask", { name: nameOf(player) }));
      }),
    !isSeated && h("p.small", t(room.mine.length ? "table.next-game" : "table.watching")),
  ];
}
