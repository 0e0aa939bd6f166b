// Table talk: one-tap claims, the bubbles that they make, and chat.

import { gainOf } from "../table/board.js";
import { feed } from "../table/log.js";
import { numbersOf } from "../table/moves.js";
import { h, isWithin } from "../ui/dom.js";
import { lineForm } from "../ui/fields.js";
import { art, menu } from "../ui/games.js";
import { nameOf, namesAt, playerOf } from "../ui/names.js";
import { sound, TUNES } from "../ui/sound.js";
import { hasText, isolated, t } from "../ui/text.js";

/** @import { Room } from "./room.js" */

const BUBBLE = 6000;
const LARGE = 5; // Chips.

/** @param {Partial<Remark>} remark @param {Table} table */
export function remarkText({ claim, text, about }, table) {
  if (!claim) return isolated(String(text));
  const [n] = numbersOf(claim);
  // The seats turn between games, so a claim that names one keeps its player.
  const names = about == null ? namesAt(table) : Array(n + 1).fill(nameOf(playerOf(table, about)));
  return t(`claim.${claim.split(" ")[0]}`, { n }, names);
}

/** What a seat has just said. A claim about its card stays, and is judged when the card is shown.
 * @param {Room} room @param {number} seat */
export function speech(room, seat) {
  const { table, scene } = room;
  const own = table.talk.filter((remark) => remark.player === room.stage.table?.seats[seat]);
  const ofRound = own.filter(
    ({ game, round }) => game === table.games && round === scene.view.round && !scene.view.is_over,
  );
  const standing =
    ofRound.findLast(({ claim }) => claim?.startsWith("played")) ??
    ofRound.findLast(({ claim }) => claim?.startsWith("make"));
  const isFresh = (/** @type {Remark} */ { id }) => isWithin(BUBBLE, room.heard.get(id) ?? -Infinity);
  // A number that was claimed means nothing in the next round.
  const recent = own.findLast((each) => isFresh(each) && (ofRound.includes(each) || !/\d/.test(each.claim ?? "")));
  const remark = scene.reveal ? (standing ?? recent) : (recent ?? standing);
  if (!remark) return quip(scene, seat);
  const card = /** @type {Params} */ (room.results[remark.round - 1])?.cards?.[seat];
  const isShown = scene.reveal ? scene.paid : scene.view.last_round?.round === remark.round;
  const judged = isShown && remark.claim?.startsWith("played") && (remark.claim === `played ${card}` ? "true" : "lie");
  return h(
    "p.bubble",
    { key: remark.id },
    h("span", remarkText(remark, table)),
    judged && h(`strong.${judged}`, { created: () => judged === "lie" && sound(TUNES.lie) }, t(`talk.${judged}`)),
  );
}

/** Of the bots, the one whom a large round has moved most has its say. @param {Scene} scene @param {number} seat */
function quip(scene, seat) {
  const swings = (scene.faces ?? []).map(({ bot }, each) => (bot ? Math.abs(gainOf(scene, each)) : 0));
  const key = `quip.${scene.faces?.[seat].bot}.${gainOf(scene, seat) > 0 ? "glad" : "sad"}`;
  const speaks = swings[seat] >= LARGE && swings.indexOf(Math.max(...swings)) === seat && hasText(key);
  return speaks && h("p.bubble.quip", { key }, h("span", t(key)));
}

/** @param {Room} room */
export function claimBar(room) {
  const table = room.holder?.table;
  if (table?.seat == null || table.status !== "playing") return null;
  const { view, seat } = table;
  const rivals = [...view.points.keys()]
    .filter((other) => other !== seat)
    .sort((a, b) => view.points[b] - view.points[a]);
  const stops = rivals.length > 1 ? rivals.map((rival) => `stop ${rival}`) : [];
  const [likeliest = [], others = []] = art[view.game.name].claims?.(view, seat) ?? [];
  const claims = [...likeliest, ...stops.slice(0, 1), ...menu.reactions, ...others, ...stops.slice(1)];
  const button = (/** @type {string} */ claim) =>
    h("button", { key: claim, onclick: () => room.send("POST", "/talk", { claim }) }, remarkText({ claim }, table));
  return h("div.claims", { role: "group", "aria-label": t("talk.say") }, claims.map(button));
}

/** @param {Room} room */
export function chat(room) {
  const { table } = room;
  const lines = table.talk.map((remark) => {
    const isUnclear = remark.claim?.startsWith("stop") && remark.about === null && remark.game !== table.games;
    const speaker = h("strong", nameOf(playerOf(table, remark.player)));
    return !isUnclear && h("li", { key: remark.id }, speaker, " ", remarkText(remark, table));
  });
  const speaker = room.isShared ? ` (${nameOf(room.playerOn(room.speaker))})` : "";
  const say = (/** @type {string} */ text) => room.send("POST", "/talk", { text });
  return h(
    "div.chat",
    h("h2", t("talk.title")),
    feed(t("talk.title"), lines),
    table.chat
      ? room.mine.length > 0 && lineForm(t("talk.message") + speaker, t("talk.send"), say, { maxlength: 200 })
      : h("p.small", t("denied.chat-off")),
  );
}
