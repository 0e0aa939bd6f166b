// The screen of one table: the way in, the lobby, the game and its end.

import { Hints } from "../coach/hints.js";
import { Lost, loading, passage } from "../screens/passages.js";
import { api, Refused, randomKey } from "../shared/api.js";
import { h, redraw } from "../shared/dom.js";
import { lineForm } from "../shared/fields.js";
import { art, menu, sitDown } from "../shared/games.js";
import { iconButton } from "../shared/icons.js";
import { isForgetful, recall, remember, tokensFor } from "../shared/memory.js";
import { notify, openSheet } from "../shared/overlays.js";
import { showRules } from "../shared/rulebook.js";
import { list, nameOf, playerOf, t, tell } from "../shared/text.js";
import { board } from "./board.js";
import { dock } from "./dock.js";
import { ending } from "./ending.js";
import { lobby } from "./lobby.js";
import { gameLog } from "./log.js";
import { tableMenu } from "./options.js";
import { Room } from "./room.js";
import { chat, claimBar, speech } from "./talk.js";

export class TableScreen {
  /** The finished game after which I opened the lobby. */
  arrangingAfter = -1;
  joinKey = randomKey();
  checkedGame = 0;

  /** @param {string} id @param {string} [invite] */
  constructor(id, invite) {
    this.room = new Room(id);
    this.hints = new Hints(this.room);
    this.invite = invite;
    this.ticking = setInterval(redraw, 500); // Clocks run down, and bubbles fade.
  }

  close() {
    clearInterval(this.ticking);
    this.room.close();
  }

  title() {
    const { asked, table } = this.room;
    return asked ? `● ${t("table.your-turn")}` : table && t(`${table.view.game.name}.name`);
  }

  tools() {
    const { room } = this;
    const game = room.table?.view.game;
    return (
      game && [
        iconButton("book", t("rules.title"), () => showRules(game.name, game.rules)),
        h(
          "span.when-narrow",
          { class: { unread: room.hasUnread } },
          iconButton("chat", t("table.log-and-chat"), () =>
            openSheet("table.log-and-chat", () => {
              room.hasUnread = false;
              return this.feeds();
            }),
          ),
        ),
        iconButton("menu", t("options.title"), () => openSheet("options.title", () => tableMenu(room))),
      ]
    );
  }

  view() {
    const { room } = this;
    const { shown } = room;
    if (shown?.refusal) return new Lost(tell(shown.refusal)).view();
    if (room.table && !art[room.table.view.game.name]) return new Lost(t("lost.no-art")).view();
    if (tokensFor(room.id).length !== room.mine.length) room.connect(); // Another tab has sat down.
    const hasSolver = room.table?.players.some(({ bot }) => menu.bots.find(({ name }) => name === bot)?.needs_solver);
    const isCompiling = hasSolver && shown?.presence.compiling;
    if (hasSolver && !isCompiling) this.warnOfUntrainedBots();
    const banner = shown?.isLost
      ? t("line.lost")
      : isCompiling
        ? t("line.compiling")
        : isForgetful() && t("line.forgetful");
    return [
      h("div", { role: "status" }, banner && h("p.banner", banner)),
      room.stage.table ? this.content(room.stage.table) : loading(),
    ];
  }

  /** @param {Table} staged */
  content(staged) {
    const { room } = this;
    if (this.invite && !room.mine.length) return this.door(this.invite);
    if (staged.status === "waiting" || (staged.status === "over" && this.arrangingAfter === staged.games))
      return lobby(room);
    const { scene } = room;
    const isOver = staged.status === "over";
    const near = (room.holder ?? room.asked ?? room.mine[0])?.table?.me ?? null;
    return h(
      "div.room",
      { key: staged.games },
      h("h1.unseen", t(`${scene.view.game.name}.name`)),
      h(
        "div.play",
        board(scene, Math.max(0, staged.seats.indexOf(near)), (seat) => ({
          status: this.status(staged, seat),
          speech: speech(room, seat),
        })),
        h(
          "section.dock",
          {
            class: { now: room.asked && room.stage.isCurrent, over: isOver },
            tabindex: -1,
            "data-focus": true,
            "aria-label": t("table.actions"),
          },
          h(
            "div.stack",
            isOver ? ending(room, () => Object.assign(this, { arrangingAfter: staged.games })) : dock(room),
          ),
          this.hints.view(),
          claimBar(room),
        ),
      ),
      h("aside.panel.when-wide", this.feeds()),
    );
  }

  feeds() {
    const { room } = this;
    const { view, names, reveal, paid } = room.scene;
    const told = room.results.filter(({ round }) => paid || round !== reveal?.round);
    return [h("h2", t("table.log")), gameLog(view, told, names), chat(room)];
  }

  /** Who a seat's player is, and what they are doing. @param {Table} staged @param {number} seat */
  status(staged, seat) {
    const { table, shown, scene } = this.room;
    const player = playerOf(table, staged.seats[seat]);
    if (!player) return null;
    const left =
      player.seconds_left === null
        ? null
        : Math.max(0, Math.ceil(player.seconds_left - (performance.now() - table.at) / 1000));
    const isAway = !player.bot && !shown?.isLost && !shown?.presence.here.includes(player.id);
    const isThinking = !scene.reveal && scene.view.to_move.includes(seat) && !this.room.lineOf(player.id) && !isAway;
    const label = player.stand_in
      ? t("stand-in.label")
      : isAway
        ? t("table.away")
        : player.bot && t(`bot.${player.bot}.name`);
    return [
      left !== null &&
        h("span.tag.clock", { class: { now: left <= 10 }, role: "timer" }, t("options.seconds", { n: left })),
      player.hints && h("span.tag", t("hint.tag")),
      label && h("span.label", label),
      isThinking && h("span.thinking", { role: "img", "aria-label": t("table.thinking") }, h("i"), h("i"), h("i")),
    ];
  }

  /** @param {string} invite */
  door(invite) {
    const { room } = this;
    const { table } = room;
    const game = table.view.game.name;
    const join = async (/** @type {string} */ name) => {
      remember("name", name);
      await sitDown(room.id, invite, name, this.joinKey).catch((error) => {
        if (error instanceof Refused && error.status) this.invite = undefined; // They can still watch.
        throw error;
      });
      room.connect();
    };
    const isFull = !table.seats.includes(null);
    const focus = (/** @type {HTMLElement} */ input) => input.focus();
    return passage(
      t(`${game}.name`),
      h("div.emblem.felt", { "aria-hidden": true }, art[game].emblem()),
      h("p", t(`${game}.about`)),
      table.players.length > 0 && h("p.small", t("door.present", { names: list(table.players.map(nameOf)) })),
      isFull && h("p.note", t("door.full")),
      lineForm(t("door.name"), t(isFull ? "door.stand-by" : "door.sit"), join, {
        value: recall("name", ""),
        maxlength: 40,
        created: focus,
      }),
      h("a.link", { href: `#/t/${room.id}` }, t("door.watch")),
    );
  }

  async warnOfUntrainedBots() {
    const { table, id } = this.room;
    if (table.status !== "playing" || this.checkedGame === table.games || this.room.isGuided) return;
    this.checkedGame = table.games;
    const bots = await api("GET", `tables/${id}/untrained`).catch(() => []);
    if (bots.length) notify(bots.map((/** @type {string} */ bot) => t("bot.untrained", { bot })).join(" "));
  }
}
