"""All that a client is ever sent about a game. It is built from views and events, and never from a state."""

from collections.abc import Iterable
from typing import cast

from orjson import Fragment

from bluffhouse.core import Played, View
from bluffhouse.core.events import Event
from bluffhouse.server.live import shapes
from bluffhouse.server.live.encoding import encode
from bluffhouse.server.tables.table import LoadedTable, Player


def table_frame(loaded: LoadedTable, player_id: int | None) -> bytes:
    """The table as one player sees it, or a spectator."""
    return FrameWriter().frames(loaded, [player_id])[player_id]


class FrameWriter:
    """For one table. What all seats share is encoded once, and what seldom changes is kept."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, Fragment]] = {}
        self._events: dict[int, tuple[list[Event], Fragment]] = {}
        self._finished: tuple[tuple[Played, ...], bytes] = ((), b"")

    def frames(self, loaded: LoadedTable, player_ids: Iterable[int | None]) -> dict[int | None, bytes]:
        table, settled, frames = loaded.table, loaded.state.settled, {}
        views = {player_id: loaded.state.view(table.seat_of(player_id)) for player_id in player_ids}
        anyones, is_on = next(iter(views.values())), table.status != "waiting"
        public = encode(_public(loaded, anyones) | {"events": self._told(loaded.events)})[1:]
        finished = self._rounds(anyones.history[:settled])
        common = {key: self._json(key, getattr(anyones, key)) for key in ("game", "last_round")}
        histories: dict[object, Fragment] = {}  # Seats differ in what they saw of this round.
        for player_id, view in views.items():
            if (recent := view.history[settled:]) not in histories:
                histories[recent] = Fragment(b"[%b]" % _joined(finished, recent))
            forecast = self._json("forecast", view.game.forecast(view))
            known = {**common, "history": histories[recent], "forecast": forecast}
            own: shapes.OwnPart = {
                "type": "table",
                "seat": view.seat,
                "me": player_id,
                "invite": None if player_id is None else table.invite,
                "to_move": view.to_move if is_on else (),
                "legal_moves": view.legal_moves if is_on else (),
                "view": cast(View, vars(view) | known),
            }
            frames[player_id] = b"%b,%b" % (encode(own)[:-1], public)
        return frames

    def _json(self, key: str, value: object) -> Fragment:
        """It is used again only for the very same value."""
        if key not in self._kept or self._kept[key][0] is not value:
            self._kept[key] = (value, Fragment(encode(value)))
        return self._kept[key][1]

    def _told(self, events: tuple[list[Event], ...]) -> list[Fragment]:
        """Each move's are encoded once. They are kept, so that their ids stay theirs."""
        known = self._events
        self._events = {id(each): known.get(id(each)) or (each, Fragment(encode(each))) for each in events}
        return [self._events[id(each)][1] for each in events]

    def _rounds(self, history: tuple[Played, ...]) -> bytes:
        """Finished rounds look the same from every seat and never change, so only new ones are encoded."""
        start, text = self._finished
        if history != start:
            is_longer = history[: len(start)] == start
            text = _joined(text, history[len(start) :]) if is_longer else _joined(b"", history)
            self._finished = (history, text)
        return text


def _public(loaded: LoadedTable, view: View) -> shapes.PublicPart:
    table = loaded.table
    return {
        "version": table.version,
        "status": table.status,
        "turn": table.turn,
        "points": view.points,
        "pot": view.pot,
        "is_over": view.is_over,
        "winners": view.winners,
        "players": [_listed(loaded, player) for player in table.players],
        "seats": table.seats,
        "games": table.games,
        "leader": table.leader,
        "clock": table.clock,
        "grace": table.grace,
        "unrated": table.unrated,
        "pace": table.pace,
        "skip": table.skip,
        "chat": table.chat,
        "talk": [remark for remark in table.talk if any(remark.player == each.id for each in table.players)],
        "paused": loaded.is_paused,
        "reveal_seconds": table.reveal_seconds,
        "events": loaded.events,
    }


def _listed(loaded: LoadedTable, player: Player) -> shapes.Player:
    seconds_left = None
    if player.deadline and not (player.bot or player.stand_in) and player in loaded.owing():
        seconds_left = max(0, round(player.deadline - loaded.now()))
    return {
        "id": player.id,
        "name": player.name,
        "bot": player.bot,
        "ready": player.ready,
        "stand_in": player.stand_in,
        "seconds_left": seconds_left,
        "wins": player.wins,
        "hints": player.hints,
        "colour": player.colour,
        "hurried": player.hurried,
        "failures": player.failures,
        "portrait": player.portrait,
        "resigned": player.resigned,
    }


def _joined(text: bytes, moves: tuple[Played, ...]) -> bytes:
    more = encode([*map(tuple, moves)])[1:-1]
    return text + b"," + more if text and more else text or more
