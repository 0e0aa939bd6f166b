// The screen of one table: the way in, the lobby, the game and its end.

import { Hints } from "../coach/hints.js";
import { door } from "../screens/door.js";
import { Lost, loading } from "../screens/passages.js";
import { api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { art, menu } from "../shared/games.js";
import { icon, iconButton } from "../shared/icons.js";
import { profile } from "../shared/me.js";
import { isForgetful, recall, remember } from "../shared/memory.js";
import { company, playerOf } from "../shared/names.js";
import { notify, openSheet } from "../shared/overlays.js";
import { showRules } from "../shared/rulebook.js";
import { sound, TUNES } from "../shared/sound.js";
import { t, tell } from "../shared/text.js";
import { Absence } from "./absence.js";
import { board } from "./board.js";
import { dock } from "./dock.js";
import { ending, podium } from "./ending.js";
import { tableLayout } from "./layout.js";
import { lobby } from "./lobby.js";
import { gameLog } from "./log.js";
import { tableMenu } from "./options.js";
import { Room } from "./room.js";
import { meeting, status } from "./status.js";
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
    const isLoud = recall("sound", false);
    const toggleSound = () => {
      remember("sound", !isLoud);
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
    if (shown?.refusal) return new Lost(tell(shown.refusal)).view();
    if (room.table && !art[room.table.view.game.name]) return new Lost(t("lost.no-art")).view();
    this.absence.end();
    const hasSolver = room.table && company(room.table).some(({ bot }) => menu.solver_bots.includes(String(bot)));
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
        dock: isOver ? ending(room, arrange) : [this.hints.view(), dock(room)],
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
