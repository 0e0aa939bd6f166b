// What can be set or asked for at a table at any time.

import { pastGames } from "../learn/records.js";
import { notificationChoice } from "../me/turns.js";
import { h } from "../ui/dom.js";
import { select, toggle } from "../ui/fields.js";
import { PACE } from "../ui/games.js";
import { invitation, shareLink } from "../ui/links.js";
import { nameOf, playerOf } from "../ui/names.js";
import { closeSheet, confirm, openSheet } from "../ui/overlays.js";
import { store } from "../ui/storage.js";
import { duration, t } from "../ui/text.js";
import { wantsTips } from "./action-panel.js";

/** @import { Room } from "./room.js" */

const SPEEDS = { slow: 2, normal: 1, fast: 0.3, instant: 0 }; // In multiples of the normal pace.
const [HOUR, DAY] = [3600, 86400];
const CLOCKS = [15, 30, 60, 120, HOUR, 8 * HOUR, DAY, 3 * DAY, 7 * DAY];
const GRACES = [15, 120, 600, HOUR, DAY];

/** @param {Room} room */
export function tableSettings(room) {
  const { clock, grace, stand_in_wait, pace, chat } = room.table;
  /** @type {[number | null, string][]} */
  const clocks = [...new Set([null, ...CLOCKS, clock])].map((n) => [n, n ? duration(n) : t("options.no-clock")]);
  /** @type {[number, string][]} */
  const graces = [...new Set([...GRACES, grace])].map((n) => [n, duration(n)]);
  const waitsOut = Number(clock) >= HOUR && stand_in_wait >= Number(clock);
  /** The server does not guess from the clock, so `slow` must be sent with it. @param {number | null} value */
  const setClock = (value) => room.change({ clock: value, slow: Number(value) >= HOUR });
  const setPace = (/** @type {number} */ value) => {
    store("pace", value / PACE);
    return room.change({ pace: value });
  };
  /** @type {Map<number, string>} */
  const paces = new Map(Object.entries(SPEEDS).map(([key, value]) => [value * PACE, t(`options.${key}`)]));
  if (!paces.has(pace)) paces.set(pace, t("options.seconds", { n: pace }));
  return [
    select(t("options.clock"), clock, clocks, setClock),
    waitsOut
      ? h("p.small", t("options.slow-about"))
      : select(t("options.grace"), grace, graces, (value) => room.change({ grace: value })),
    stand_in_wait >= HOUR && notificationChoice(),
    select(t("options.pace"), pace, [...paces], setPace),
    toggle(t("options.chat"), chat, (value) => room.change({ chat: value })),
  ];
}

/** @param {Room} room */
export function tableMenu(room) {
  const { table, id } = room;
  const game = table.view.game.name;
  const own = room.holder?.table;
  const me = own && playerOf(table, own.me);
  const isAlone = table.players.every((player) => player.bot || player === me || !table.seats.includes(player.id));
  const { invite } = room;
  /** @param {string} title @param {string} hash */
  const share = (title, hash) =>
    openSheet(`options.${title}`, () => [h("p", t(`options.${title}-about`)), shareLink(hash, t(`options.${title}`))]);
  /** A seat leaves a device that it shares. @param {import("../table/connection.js").Line} line */
  const handover = (line) => {
    const path = `/handovers?leave=${room.mine.length > 1}`;
    const onclick = async () =>
      share("handover", `#/move/${id}/${(await room.send("POST", path, undefined, line)).code}`);
    const name = nameOf(room.playerOn(line));
    return h("button", { onclick }, line === room.holder ? t("options.handover") : t("options.handover-of", { name }));
  };
  const setHints = (/** @type {boolean} */ hints) => {
    store("hints", hints);
    return room.send("PATCH", "/me", { hints });
  };
  const stepAway = () => room.send("POST", "/stand-ins", { seat: own?.seat }).then(closeSheet);
  const resign = () => room.send("PATCH", "/me", { resigned: true });
  const isPlaying = own?.seat != null && table.status === "playing" && !me?.resigned;
  return [
    isPlaying && h("p.small", t(table.unrated ? `unrated.${table.unrated}` : "unrated.not")),
    invite && tableSettings(room),
    me && isAlone && toggle(t("hint.allow"), me.hints, setHints),
    toggle(t("options.tips"), wantsTips(game), (value) => store(`tips.${game}`, value)),
    invite && h("button", { onclick: () => share("invite", invitation(id, invite)) }, t("options.invite")),
    h("button", { onclick: () => share("watch", `#/t/${id}/watch`) }, t("options.watch")),
    (room.uncovered ? [room.uncovered] : room.mine).map(handover),
    isPlaying && h("button", { onclick: stepAway }, t("stand-in.step-away")),
    isPlaying && h("button", { onclick: () => confirm("resign.title", t("resign.about"), resign) }, t("resign.title")),
    pastGames(id, table),
  ];
}
