// Below the felt: the one thing that there is to do now.

import { controlGroup } from "../table/layout.js";
import { moveLine, outcome, recap } from "../table/log.js";
import { h, isWithin } from "../ui/dom.js";
import { art } from "../ui/games.js";
import { iconButton } from "../ui/icons.js";
import { nameOf } from "../ui/names.js";
import { readStored, store } from "../ui/storage.js";
import { duration, t } from "../ui/text.js";
import { cover } from "./cover.js";
import { claimBar } from "./talk.js";

/** @import { Room } from "./room.js" */

/** Prompts show until a browser has finished a game, unless someone has chosen otherwise. @param {string} game */
export const wantsTips = (game) => readStored(`tips.${game}`, !readStored(`played.${game}`));

/** @param {Room} room */
export function dock(room) {
  const { scene, asked } = room;
  const stage = room.encore ?? room.stage;
  const { last_round, history, points } = scene.view;
  const isJustOver = last_round && history.length - last_round.moves <= points.length;
  const isReplaced = room.mine.some((line) => room.playerOn(line)?.stand_in);
  const proceed = h(
    "button.proceed",
    { class: { primary: stage.waitsForTap }, onclick: () => stage.proceed() },
    t("table.continue"),
  );
  const now =
    asked?.table && room.isMyTurn
      ? asked === room.holder
        ? turn(room, asked.table.view)
        : cover(room, asked)
      : scene.reveal
        ? !stage.waitsForTap && skipToEnd(room, isReplaced)
        : waiting(room, isReplaced);
  const story = scene.reveal && outcome(scene.reveal, scene.names).map((line) => h("p", line));
  return [
    story ? h("div.story", { key: "story", class: { pending: !scene.paid } }, story) : claimBar(room),
    // A finger skips by the felt, since a move's button may be about to take this place.
    story && (stage.waitsForTap && !now ? proceed : h("div.for-keyboards", proceed)),
    !story && stage.missedReveal && isJustOver && recap(scene.view, scene.names),
    h("div.stack.stand-ins", standIns(room)),
    now && h("div.stack.now", { class: { early: story } }, now),
  ];
}

/** Who is about to be replaced, and which of my seats have been. @param {Room} room */
function standIns(room) {
  const { players, paused, grace } = room.table;
  const note = (/** @type {string} */ text) => h("p.note", { role: "alert" }, text);
  const takeBack = room.mine.map((line) => {
    const player = room.playerOn(line);
    const onclick = () => room.send("PATCH", "/me", { stand_in: false }, line);
    return (
      player?.stand_in &&
      !player.resigned &&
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
    players.map(
      (player) => player.hurried && note(t("stand-in.asked", { name: nameOf(player), time: duration(grace) })),
    ),
  ];
}

/** @param {Room} room @param {View} view */
function turn(room, view) {
  const { name } = view.game;
  const key = `${room.id} ${view.seat} ${room.holder?.table?.turn}`;
  const hasChoice = view.legal_moves.length > 1;
  const hide = () => store(`tips.${name}`, false);
  return [
    h("h2.prompt", hasChoice ? art[name].prompt(view) : t("table.no-choice")),
    hasChoice &&
      !room.scene.reveal &&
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

/** Moves that can be chosen before my turn. @param {Room} room */
function movesAhead(room) {
  const table = room.holder?.table;
  if (room.isShared || room.isGuided || table?.seat == null || room.playerOn(room.holder)?.stand_in) return null;
  const { view } = table;
  const options = Object.entries(art[view.game.name].ahead?.(view, table.seat) ?? {}).map(([key, moves]) => {
    const isOn = room.ahead?.key === key && room.ahead.round === view.round;
    const onclick = () => Object.assign(room, { ahead: isOn ? undefined : { key, moves, round: view.round } });
    return h("button", { "aria-pressed": isOn, onclick }, t(`${view.game.name}.ahead.${key}`));
  });
  return options.length > 0 && h("div.ahead", { role: "group", "aria-label": t("table.ahead") }, options);
}

/** @param {Table} table */
const peopleAt = (table) => table.players.filter((player) => !player.bot && table.seats.includes(player.id));

/** Once no person is playing. @param {Room} room @param {boolean} isReplaced */
function skipToEnd(room, isReplaced) {
  const { table, scene } = room;
  const { isOut } = art[scene.view.game.name];
  const people = peopleAt(table);
  return (
    people.some(({ id }) => room.lineOf(id)) &&
    people.every(({ id, stand_in }) => stand_in || isOut?.(scene.view, table.seats.indexOf(id))) &&
    table.status === "playing" &&
    !table.skip &&
    h(isReplaced ? "button.link" : "button.primary", { onclick: () => room.change({ skip: true }) }, t("table.skip"))
  );
}

/** @param {Room} room @param {boolean} isReplaced */
function waiting(room, isReplaced) {
  const { table, scene } = room;
  const { view, names } = scene;
  const people = peopleAt(table);
  const isSeated = people.some(({ id }) => room.lineOf(id));
  const awaited = people.filter(
    ({ id, stand_in, hurried, seconds_left }) =>
      table.to_move.includes(table.seats.indexOf(id)) &&
      !room.lineOf(id) &&
      !stand_in &&
      !hurried &&
      (seconds_left ?? Infinity) > table.grace + table.reveal_seconds,
  );
  const isSlow = (/** @type {Player} */ { id }) =>
    !room.shown?.presence.here.includes(id) || !isWithin(20000, room.turnAt);
  // While the stage catches up, my own turn may be on the felt already.
  const others = view.to_move.filter((seat) => seat !== room.asked?.table?.seat);
  const last = view.history.slice(view.last_round?.moves).at(-1);
  return [
    movesAhead(room),
    last && h("p.small", moveLine(view.game.name, last, names)),
    others.length > 0 && !table.paused && h("h2.waiting", t("table.waiting", { seats: others }, names)),
    skipToEnd(room, isReplaced),
    isSeated &&
      awaited.filter(isSlow).map((player) => {
        const onclick = () => room.send("POST", "/stand-ins", { seat: table.seats.indexOf(player.id) });
        return h("button.link", { onclick }, t("stand-in.ask", { name: nameOf(player) }));
      }),
    !isSeated && h("p.small", t(room.mine.length ? "table.next-game" : "table.watching")),
  ];
}
