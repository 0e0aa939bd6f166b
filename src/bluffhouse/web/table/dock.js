// Below the felt: the one thing that there is to do now.

import { h, isWithin } from "../shared/dom.js";
import { art } from "../shared/games.js";
import { iconButton } from "../shared/icons.js";
import { recall, remember } from "../shared/memory.js";
import { nameOf } from "../shared/names.js";
import { t, tell } from "../shared/text.js";
import { cover } from "./cover.js";
import { controlGroup } from "./layout.js";
import { moveLine, recap } from "./log.js";

/** @import { Room } from "./room.js" */

/** Prompts show until a browser has finished a game, unless someone has chosen otherwise. @param {string} game */
export const wantsTips = (game) => recall(`tips.${game}`, !recall(`played.${game}`));

/** @param {Room} room */
export function dock(room) {
  const { scene, stage, asked } = room;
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
  const { last_round, history, points } = scene.view;
  const isJustOver = last_round && history.length - last_round.moves <= points.length;
  const missed = stage.missedReveal && isJustOver && recap(scene.view, scene.names);
  const isReplaced = room.mine.some((line) => room.playerOn(line)?.stand_in);
  const now =
    !asked?.table || !room.isMyTurn
      ? waiting(room, isReplaced)
      : asked === room.holder
        ? turn(room, asked.table.view)
        : cover(room, asked);
  return [missed, h("div.stack.stand-ins", standIns(room)), now];
}

/** Who is about to be replaced, and which of my seats have been. @param {Room} room */
function standIns(room) {
  const { players, paused } = room.table;
  const note = (/** @type {string} */ text) => h("p.note", { role: "alert" }, text);
  const takeBack = room.mine.map((line) => {
    const player = room.playerOn(line);
    const onclick = () => room.send("PATCH", "/me", { stand_in: false }, line);
    return (
      player?.stand_in &&
      h(
        "div.row",
        h("p", t(paused ? "stand-in.timed-out" : "stand-in.playing", { name: nameOf(player) })),
        h("button.primary", { onclick }, t("stand-in.take-back")),
      )
    );
  });
  return [
    paused && note(t("stand-in.paused")),
    takeBack,
    players.map(
      (player) => player.failures > 0 && note(t("stand-in.bot-failed", { name: nameOf(player), n: player.failures })),
    ),
    players.map((player) => player.hurried && note(t("stand-in.asked", { name: nameOf(player) }))),
  ];
}

/** @param {Room} room @param {View} view */
function turn(room, view) {
  const { name } = view.game;
  const key = `${room.id} ${view.seat} ${room.holder?.table?.turn}`;
  const hasChoice = view.legal_moves.length > 1;
  const hide = () => remember(`tips.${name}`, false);
  return [
    h("h2.prompt", hasChoice ? art[name].prompt(view) : t("table.no-choice")),
    hasChoice &&
      art[name].tip &&
      (room.isGuided || wantsTips(name)) &&
      h("p.tip", art[name].tip?.(view), !room.isGuided && iconButton("close", t("guide.hide"), hide)),
    controlGroup(
      key,
      room.isMoving,
      art[name].controls(view, (move) => room.play(move)),
    ),
    room.isShared && h("button.link", { onclick: () => room.cover() }, t("cover.put-back")),
  ];
}

/** @param {Room} room @param {boolean} isReplaced */
function waiting(room, isReplaced) {
  const { table, scene } = room;
  const { view, names } = scene;
  const { isOut } = art[view.game.name];
  const people = table.players.filter((player) => !player.bot && table.seats.includes(player.id));
  const isSeated = people.some(({ id }) => room.lineOf(id));
  const allOut = people.every(({ id, stand_in }) => stand_in || isOut?.(view, table.seats.indexOf(id)));
  const awaited = people.filter(
    ({ id, stand_in, hurried, seconds_left }) =>
      table.to_move.includes(table.seats.indexOf(id)) &&
      !room.lineOf(id) &&
      !stand_in &&
      !hurried &&
      (seconds_left ?? 99) > 15,
  );
  const isSlow = (/** @type {Player} */ { id }) =>
    !room.shown?.presence.here.includes(id) || !isWithin(20000, room.turnAt);
  // While the stage catches up, my own turn may be on the felt already.
  const others = view.to_move.filter((seat) => seat !== room.asked?.table?.seat);
  const last = view.history.slice(view.last_round?.moves).at(-1);
  return [
    last && h("p.small", moveLine(view.game.name, last, names)),
    others.length > 0 && !table.paused && h("h2.waiting", t("table.waiting", { seats: others }, names)),
    isSeated &&
      allOut &&
      !table.skip &&
      h(isReplaced ? "button.link" : "button.primary", { onclick: () => room.change({ skip: true }) }, t("table.skip")),
    isSeated &&
      awaited.filter(isSlow).map((player) => {
        const onclick = () => room.send("POST", "/stand-ins", { seat: table.seats.indexOf(player.id) });
        return h("button.link", { onclick }, t("stand-in.ask", { name: nameOf(player) }));
      }),
    !isSeated && h("p.small", t(room.mine.length ? "table.next-game" : "table.watching")),
  ];
}
