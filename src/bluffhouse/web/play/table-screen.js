// The screen of one table: the way in, the lobby, the game and its end.

import { profile } from "../me/profile.js";
import { board } from "../table/board.js";
import { tableLayout } from "../table/layout.js";
import { gameLog } from "../table/log.js";
import { showRules } from "../table/rulebook.js";
import { api } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { art, menu } from "../ui/games.js";
import { icon, iconButton } from "../ui/icons.js";
import { playerOf, presentPlayers } from "../ui/names.js";
import { notify, openSheet } from "../ui/overlays.js";
import { Lost, loading } from "../ui/panels.js";
import { sound, TUNES } from "../ui/sound.js";
import { isForgetful, readStored, store } from "../ui/storage.js";
import { messageText, t } from "../ui/text.js";
import { Absence } from "./absence.js";
import { dock } from "./action-panel.js";
import { ending, podium } from "./ending.js";
import { Hints } from "./hints.js";
import { door } from "./join.js";
import { lobby } from "./lobby.js";
import { Room } from "./room.js";
import { meeting, status } from "./seat-status.js";
import { tableMenu } from "./table-menu.js";
import { chat, claimBar, speech } from "./talk.js";

export class TableScreen {
  #hide = () => {
    if (!document.hidden) return;
    this.room.cover();
    this.absence.begin();
  };
  checkedGame = 0;

  /** @param {string} id @param {string} way an invite, or nothing @param {boolean} onlyWatches */
  constructor(id, way, onlyWatches) {
    this.room = new Room(id, onlyWatches);
    this.absence = new Absence(this.room);
    this.hints = new Hints(this.room);
    this.invite = this.room.onlyWatches ? "" : way;
    document.addEventListener("visibilitychange", this.#hide);
  }

  close() {
    document.removeEventListener("visibilitychange", this.#hide);
    this.absence.begin();
    this.room.close();
  }

  colours() {
    const { table } = this.room.stage;
    return table?.seats.map((id) => playerOf(table, id)?.colour);
  }

  title() {
    const { asked, table } = this.room;
    return asked ? `● ${t("table.your-turn")}` : table && t(`${table.view.game.name}.name`);
  }

  tools() {
    const { room } = this;
    const game = room.table?.view.game;
    const isLoud = readStored("sound", false);
    const toggleSound = () => {
      store("sound", !isLoud);
      sound(TUNES.turn);
    };
    return (
      game && [
        iconButton(isLoud ? "sound" : "silence", t("settings.sound"), toggleSound, { "aria-pressed": isLoud }),
        iconButton("book", t("rules.title"), () => showRules(game.name, game.rules)),
        h(
          "span.when-narrow",
          { class: { unread: room.hasUnread } },
          iconButton("chat", t("table.log-and-chat"), () =>
            openSheet("table.log-and-chat", () => {
              room.hasUnread = false;
              return [this.feeds(), claimBar(room)];
            }),
          ),
        ),
        iconButton("menu", t("options.title"), () => openSheet("options.title", () => tableMenu(room))),
      ]
    );
  }

  view() {
    const { room } = this;
    room.connect(); // Another tab may have sat down.
    const { shown } = room;
    if (shown?.refusal) return new Lost(messageText(shown.refusal)).view();
    if (room.table && !art[room.table.view.game.name]) return new Lost(t("lost.no-art")).view();
    this.absence.end();
    const hasSolver =
      room.table && presentPlayers(room.table).some(({ bot }) => menu.solver_bots.includes(String(bot)));
    const isCompiling = hasSolver && shown?.presence.compiling;
    if (hasSolver && !isCompiling) this.warnOfUntrainedBots();
    const banner = shown?.isLost
      ? t("line.lost")
      : isCompiling
        ? t("line.compiling")
        : isForgetful() && !profile && t("line.forgetful");
    return [
      h("div", { role: "status" }, banner && h("p.banner", banner)),
      room.stage.table ? this.content(room.stage.table) : loading(),
    ];
  }

  /** @param {Table} staged */
  content(staged) {
    const { room } = this;
    if (this.invite && !room.mine.length) return door(room.id, this.invite, room.table);
    if (staged.status === "waiting" || (staged.status === "over" && history.state?.lobbyAfter === staged.games))
      return lobby(room);
    const { scene } = room;
    const isOver = staged.status === "over" && !room.encore;
    const near = staged.seats.indexOf((room.holder ?? room.asked ?? room.speaker)?.table?.me ?? null);
    const arrange = () => history.pushState({ lobbyAfter: staged.games }, "");
    const again = { disabled: !scene.view.last_round || Boolean(scene.reveal), onclick: () => room.showLastRound() };
    const corner = h("button.again", again, icon("again"), t("table.last-round"));
    const live = {
      corner,
      skip: () => (room.encore ?? room.stage).proceed(),
      seat: (/** @type {number} */ seat) => ({
        status: status(room, seat),
        speech: speech(room, seat),
        meet: meeting(room, staged.seats[seat]),
      }),
    };
    return [
      h("h1.unseen", t(`${scene.view.game.name}.name`)),
      tableLayout({
        key: staged.games,
        game: scene.view.game.name,
        felt: isOver ? podium(room, corner) : board(scene, Math.max(0, near), live),
        actions: isOver ? ending(room, arrange) : [this.hints.view(), dock(room)],
        aside: this.feeds(),
        isMyTurn: room.isMyTurn,
        isLong: isOver,
        isAsideOptional: true,
      }),
    ];
  }

  feeds() {
    const { room } = this;
    const { view, names, reveal, paid } = room.scene;
    const told = room.results.filter(({ round }) => paid || round !== reveal?.round);
    return [gameLog(view, names, told), chat(room)];
  }

  async warnOfUntrainedBots() {
    const { table, id } = this.room;
    if (table.status !== "playing" || this.checkedGame === table.games || this.room.isGuided) return;
    this.checkedGame = table.games;
    const bots = await api("GET", `tables/${id}/untrained`);
    if (bots.length) notify(bots.map((/** @type {string} */ bot) => t("bot.untrained", { bot })).join(" "));
  }
}
