// The screen of one table: the way in, the lobby, the game and its end.

import { profile } from "../me/profile.js";
import { withoutTrailingSigns } from "../migrations.js";
import { NightAtTable } from "../night/at-table.js";
import { board } from "../table/board.js";
import { tableLayout } from "../table/layout.js";
import { gameLog } from "../table/log.js";
import { showRules } from "../table/rulebook.js";
import { Resource, screenSignal } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { art } from "../ui/games.js";
import { icon, iconButton } from "../ui/icons.js";
import { playerOf } from "../ui/names.js";
import { notify } from "../ui/notices.js";
import { openSheet } from "../ui/overlays.js";
import { errorPanel, loading, narrowPanel } from "../ui/panels.js";
import { Network, ShareLink } from "../ui/sharing.js";
import { sound, TUNES } from "../ui/sound.js";
import { isStorageRefused, readStored, store } from "../ui/storage.js";
import { messageText, t } from "../ui/text.js";
import { Absence } from "./absence.js";
import { actionPanel, hasSolverBot, isSolverCompiling } from "./action-panel.js";
import { Ending } from "./ending.js";
import { Hints } from "./hints.js";
import { Door } from "./join.js";
import { lobby } from "./lobby.js";
import { ratedButton } from "./rated.js";
import { Room } from "./room.js";
import { portraitAction, seatStatus } from "./seat-status.js";
import { inviteHash, tableMenu } from "./table-menu.js";
import { chat, claimBar, speechBubble } from "./talk.js";

/** The screen at `#/t/ID`. */
export default class TableScreen {
  /** The invitation's link, while the lobby is shown. @type {ShareLink | undefined} */
  #invitation;
  /** The server's addresses, while someone cannot reach it. @type {Network | undefined} */
  #network;
  /** What is shown of the latest game once it is over. @type {Ending | undefined} */
  #ending;
  /** The number of the last game whose bots were checked against its house rules. */
  #checkedGame = 0;

  /** @param {string} id @param {string} invite or `watch`, or nothing */
  constructor(id, invite = "") {
    this.invite = withoutTrailingSigns(invite) === "watch" ? "" : invite;
    this.door = new Door(id, this.invite);
    this.room = new Room(id, () => this.#follow());
    this.absence = new Absence(this.room);
    this.hints = new Hints(this.room);
    this.night = new NightAtTable(this.room);
    const signal = screenSignal();
    document.addEventListener("visibilitychange", () => document.hidden && this.#stepAway(), { signal });
    addEventListener("popstate", () => this.#follow(), { signal });
  }

  /** Stop whatever this screen has started, as it is left. */
  close() {
    this.absence.begin();
    this.night.close();
    this.room.close();
  }

  /** Cover the cards and note what has been seen, as the page goes out of sight. */
  #stepAway() {
    this.room.seats.cover();
    this.absence.begin();
  }

  /** Start and stop whatever depends on the table's state. It runs after each change, so that no view has to. */
  #follow() {
    const { room } = this;
    if (!room.table || !art[room.table.view.game.name]) return;
    this.absence.end();
    this.hints.follow();
    this.night.follow();
    room.talk.soundLies(room);
    this.#followInvitation();
    this.#followEnding();
    this.#warnOfUntrainedBots();
    if (room.table.players.some(({ shut_out }) => shut_out)) this.#network ??= new Network();
  }

  /** Load the invitation's link when the lobby opens, and let go of it afterwards. */
  #followInvitation() {
    const { id, invite } = this.room;
    if (invite && this.#isInLobby) {
      this.#invitation ??= new ShareLink(inviteHash(id, invite), "options.invite");
    } else {
      this.#invitation?.close();
      this.#invitation = undefined;
    }
  }

  /** Begin the ending when the felt reaches the end of a game, and drop it with the next game. */
  #followEnding() {
    const { table } = this.room.playback;
    if (table?.status === "over" && this.#ending?.game === table.games) return this.#ending.follow();
    if (!table) return;
    this.#ending?.close();
    this.#ending = table.status === "over" ? new Ending(this.room, table) : undefined;
  }

  /** Once for each game, say which of its bots were not trained for its house rules. */
  #warnOfUntrainedBots() {
    const { table, id, isGuided } = this.room;
    const isNewGame = table.status === "playing" && this.#checkedGame !== table.games;
    if (!isNewGame || isGuided || !hasSolverBot(table) || isSolverCompiling(this.room)) return;
    this.#checkedGame = table.games;
    const onload = (/** @type {string[]} */ bots) =>
      bots.length && notify(bots.map((bot) => t("bot.untrained", { bot })).join(" "));
    new Resource("bots", (request) => request("GET", `tables/${id}/untrained`), { onload, hasNoView: true });
  }

  /** Whether the lobby is shown: before a game, or after one for someone who has asked to change the game or seats. */
  get #isInLobby() {
    const { status, games } = this.room.playback.table ?? this.room.table;
    return status === "waiting" || (status === "over" && history.state?.lobbyAfter === games);
  }

  /** Go from the ending to the lobby, as a step that Back returns from. */
  #openLobby() {
    history.pushState({ lobbyAfter: this.room.playback.table?.games }, "");
    this.#follow();
  }

  /** Open the log and the chat, which a phone has no room for beside the felt. */
  #openLogAndChat() {
    const { room } = this;
    const markRead = () => room.talk.markRead();
    markRead();
    openSheet("table.log-and-chat", () => [this.#logAndChat(), claimBar(room)], markRead);
  }

  colours() {
    const table = this.room.playback.table ?? this.room.table;
    return table?.seats.map((id) => playerOf(table, id)?.colour);
  }

  /** The text for the browser's tab while this screen is shown. */
  title() {
    const { seats, table } = this.room;
    return seats.asked ? `● ${t("table.your-turn")}` : table && t(`${table.view.game.name}.name`);
  }

  notice() {
    const { shown } = this.room.seats;
    if (!shown?.isLost) return false;
    return shown.trouble ? `${messageText(shown.trouble)} ${t("load.retrying")}` : t("connection.lost");
  }

  /** Draw this screen's buttons in the top bar. */
  tools() {
    const { room } = this;
    const game = room.table?.view.game;
    if (!game || !art[game.name]) return null;
    const isSoundOn = readStored("sound", false);
    const toggleSound = () => {
      store("sound", !isSoundOn);
      sound(TUNES.turn);
    };
    return [
      iconButton(isSoundOn ? "sound" : "silence", t("settings.sound"), toggleSound, { "aria-pressed": isSoundOn }),
      iconButton("book", t("rules.title"), () => showRules(game.name, game.rules)),
      h(
        "span.when-narrow",
        { class: { unread: room.talk.hasUnread } },
        iconButton("chat", t("table.log-and-chat"), () => this.#openLogAndChat()),
      ),
      iconButton("menu", t("options.title"), () => openSheet("options.title", () => tableMenu(room))),
    ];
  }

  /** Draw this screen. */
  view() {
    const { room } = this;
    const { shown, mine } = room.seats;
    if (shown?.refusal) return errorPanel(messageText(shown.refusal));
    if (!room.table) return shown?.isLost ? narrowPanel(t("load.failed", { what: "table" })) : loading();
    if (!art[room.table.view.game.name]) return errorPanel(t("lost.no-art"));
    if (this.invite && !mine.length) return this.door.view(room.table);
    const content = this.#isInLobby ? lobby(room, this.#invitation) : this.#game(room.scene);
    return [
      isStorageRefused() && !profile && h("p.banner", { role: "status" }, t("connection.forgetful")),
      this.night.banner(),
      content,
    ];
  }

  /** Draw a game that is in play or has just ended. @param {Scene | undefined} scene */
  #game(scene) {
    if (!scene) return loading();
    const { room } = this;
    const { holder, asked, speaker } = room.seats;
    const played = room.playback.table ?? room.table;
    const ending = room.lastRound ? undefined : this.#ending;
    const near = played.seats.indexOf((holder ?? asked ?? speaker)?.table?.me ?? null);
    const again = { disabled: !scene.view.last_round || Boolean(scene.reveal), onclick: () => room.showLastRound() };
    const isFirstRound = !scene.view.last_round && !ending;
    const corner = isFirstRound ? ratedButton(room) : h("button.again", again, icon("again"), t("table.last-round"));
    const live = {
      corner,
      skip: scene.reveal && !(room.lastRound ?? room.playback).waitsForTap ? () => room.catchUp() : undefined,
      seat: (/** @type {number} */ seat) => ({
        status: seatStatus(room, scene, seat),
        speech: speechBubble(room, scene, seat),
        onportrait: portraitAction(room, played.seats[seat]),
      }),
    };
    return [
      h("h1.unseen", t(`${scene.view.game.name}.name`)),
      tableLayout({
        key: played.games,
        game: scene.view.game.name,
        felt: ending ? ending.podium(scene, corner) : board({ ...scene, lit: this.hints.lit }, Math.max(0, near), live),
        actions: ending
          ? (this.night.ending() ?? ending.view(scene, () => this.#openLobby()))
          : [this.hints.view(), actionPanel(room, scene, this.#network)],
        aside: this.#logAndChat(),
        isMyTurn: room.turn.isMine,
        isLong: Boolean(ending),
        isAsideOptional: true,
        steadyExtraRows: ending ? undefined : this.#extraRows,
      }),
    ];
  }

  /** How many rows the action panel needs beside the controls: one for hints, and one to put a cover back. */
  get #extraRows() {
    const { seats } = this.room;
    const hasHints = seats.mine.some((connection) => seats.playerOn(connection)?.hints);
    return [hasHints, seats.isShared].filter(Boolean).length;
  }

  /** Draw the log, as far as the felt has got, and the chat. */
  #logAndChat() {
    const { room } = this;
    const { scene } = room;
    const told = room.results.all.filter(({ round }) => scene?.paid || round !== scene?.reveal?.round);
    return [scene && gameLog(scene, told), chat(room)];
  }
}
