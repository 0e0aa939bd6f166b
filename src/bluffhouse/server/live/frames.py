"""All that a client is ever sent about a game. It is built from views, and never from a state."""

from collections.abc import Iterable
from typing import Any

from orjson import Fragment

from bluffhouse.core import Played, View
from bluffhouse.server.live.encoding import encode
from bluffhouse.server.tables.table import LoadedTable, Player, Table


def table_frame(loaded: LoadedTable, player_id: int | None) -> bytes:
    """The table as one player sees it, or a spectator."""
    return table_frames(loaded, [player_id])[player_id]


def table_frames(loaded: LoadedTable, player_ids: Iterable[int | None]) -> dict[int | None, bytes]:
    """What is the same for everyone is encoded once, and what seldom changes is kept for the next frames."""
    table, state, frames = loaded.table, loaded.state, {}
    views = {player_id: state.view(table.seat_of(player_id)) for player_id in player_ids}
    anyones = next(iter(views.values()))
    is_on, public = table.status != "waiting", encode(_public(loaded, anyones))[1:]
    finished = _finished_rounds(loaded, anyones.history[: state.settled])
    common = {key: _kept(loaded, key, getattr(anyones, key)) for key in ("game", "last_round")}
    by_round: dict[
        tuple[Played, ...], dict[str, Fragment]
    ] = {}  # Seats differ in what they saw of this round.
    for player_id, view in views.items():
        if (known := by_round.get(recent := view.history[state.settled :])) is None:
            history = Fragment(b"[%b]" % _joined(finished, recent))
            forecast = _kept(loaded, "forecast", view.game.forecast(view))
            known = by_round[recent] = {**common, "history": history, "forecast": forecast}
        own = {
            "type": "table",
            "seat": view.seat,
            "me": player_id,
            "invite": None if player_id is None else table.invite,
            "to_move": view.to_move if is_on else (),
            "legal_moves": view.legal_moves if is_on else (),
            "view": vars(view) | known,
        }
        frames[player_id] = b"%b,%b" % (encode(own)[:-1], public)
    return frames


def _public(loaded: LoadedTable, view: View) -> dict[str, Any]:
    table = loaded.table

    def listed(player: Player) -> dict[str, Any]:
        deadline = player.deadline
        if deadline and (player.bot or player.stand_in or player not in loaded.owing()):
            deadline = None
        return {
            "id": player.id,
            "name": player.name,
            "bot": player.bot,
            "ready": player.ready,
            "stand_in": player.stand_in,
            "seconds_left": deadline and max(0, round(deadline - loaded.now())),
            "wins": player.wins,
            "hints": player.hints,
            "colour": player.colour,
            "hurried": player.hurried,
            "failures": player.failures,
        }

    return {
        "version": table.version,
        "status": table.status,
        "turn": table.turn,
        "points": view.points,
        "pot": view.pot,
        "is_over": view.is_over,
        "winners": view.winners,
        "players": [*map(listed, table.players)],
        "seats": table.seats,
        "games": table.games,
        "leader": table.leader,
        "clock": table.clock,
        "pace": table.pace,
        "skip": table.skip,
        "chat": table.chat,
        "talk": table.talk and _said(table),
        "paused": loaded.is_paused,
        "reveal_seconds": table.reveal_seconds,
    }


def _said(table: Table) -> list[dict[str, Any]]:
    present = {player.id for player in table.players}
    heard = (remark for remark in table.talk if remark.player in present)
    return [{field: value for field, value in vars(remark).items() if field != "key"} for remark in heard]


def _kept(loaded: LoadedTable, key: str, value: object) -> Fragment:
    """The JSON is used again only for the very same value."""
    known = loaded.encoded.get(key)
    if known is None or known[0] is not value:
        known = loaded.encoded[key] = (value, encode(value))
    return Fragment(known[1])


def _finished_rounds(loaded: LoadedTable, history: tuple[Played, ...]) -> bytes:
    """They look the same from every seat and never change, so only new ones are encoded."""
    start, text = loaded.encoded.get("history", ((), b""))
    if history != start:
        is_longer = history[: len(start)] == start
        text = _joined(text, history[len(start) :]) if is_longer else _joined(b"", history)
        loaded.encoded["history"] = (history, text)
    return text


def _joined(text: bytes, moves: tuple[Played, ...]) -> bytes:
    more = encode([*map(tuple, moves)])[1:-1]
    return text + b"," + more if text and more else text or more
