"""All that a client is ever sent about a game. It is built from views, and never from a state."""

from collections.abc import Iterable
from typing import Any

from orjson import Fragment

from bluffhouse.core import Played, View
from bluffhouse.core.plain import plain
from bluffhouse.server.clocks import reveal_seconds
from bluffhouse.server.encoding import dumps, encode
from bluffhouse.server.table import Player, Remark, Sitting


def table_frame(sitting: Sitting, player_id: int | None) -> str:
    """The table as one player sees it, or a spectator."""
    return table_frames(sitting, [player_id])[player_id]


def table_frames(sitting: Sitting, player_ids: Iterable[int | None]) -> dict[int | None, str]:
    table, frames = sitting.table, {}
    is_on, public = table.status != "waiting", _public(sitting)
    for player_id in player_ids:
        view = sitting.state.view(table.seat_of(player_id))
        frame = {
            "type": "table",
            "seat": view.seat,
            "me": player_id,
            "invite": None if player_id is None else table.invite,
            "to_move": view.to_move if is_on else (),
            "legal_moves": view.legal_moves if is_on else (),
            "points": view.points,
            "pot": view.pot,
            "is_over": view.is_over,
            "winners": view.winners,
            **public,
            "view": _view(sitting, view),
        }
        frames[player_id] = dumps(frame)
    return frames


def _public(sitting: Sitting) -> dict[str, Any]:
    table, owing = sitting.table, {player.id for player in sitting.owing()}

    def listed(player: Player) -> dict[str, Any]:
        deadline = player.deadline if player.id in owing and not (player.bot or player.stand_in) else None
        return {
            "id": player.id,
            "name": player.name,
            "bot": player.bot,
            "ready": player.ready,
            "stand_in": player.stand_in,
            "seconds_left": deadline and max(0, round(deadline - sitting.now())),
            "wins": player.wins,
            "hints": player.hints,
            "colour": player.colour,
            "hurried": player.hurried,
            "failures": player.failures,
        }

    present = {player.id for player in table.players}
    return {
        "version": table.version,
        "status": table.status,
        "turn": table.turn,
        "players": [listed(player) for player in table.players],
        "seats": table.seats,
        "games": table.games,
        "leader": table.leader,
        "clock": table.clock,
        "pace": table.pace,
        "skip": table.skip,
        "chat": table.chat,
        "talk": [_said(remark) for remark in table.talk if remark.player in present],
        "paused": sitting.is_paused,
        "reveal_seconds": reveal_seconds(sitting),
    }


def _said(remark: Remark) -> dict[str, Any]:
    return {field: value for field, value in vars(remark).items() if field != "key"}


def _view(sitting: Sitting, view: View) -> dict[str, Any]:
    """A view's fields. Those that are large and seldom change are encoded once."""
    return {
        **plain(view),
        "game": _encoded(sitting, "game", view.game),
        "last_round": _encoded(sitting, "last_round", view.last_round),
        "history": _history(sitting, view.history),
    }


def _encoded(sitting: Sitting, key: str, value: object) -> Fragment:
    """The JSON is used again only for the very same value."""
    known = sitting.encoded.get(key)
    if known is None or known[0] is not value:
        known = sitting.encoded[key] = (value, encode(value))
    return Fragment(known[1])


def _history(sitting: Sitting, history: tuple[Played, ...]) -> Fragment:
    """Finished rounds look the same from every seat and never change, so only the rest is encoded."""
    start, text = sitting.encoded.get("history", ((), b""))
    if history[: len(start)] != start:
        start, text = (), b""
    if len(start) < (settled := sitting.state.settled):
        start, text = history[:settled], _joined(text, history[len(start) : settled])
        sitting.encoded["history"] = (start, text)
    return Fragment(b"[%b]" % _joined(text, history[len(start) :]))


def _joined(text: bytes, moves: tuple[Played, ...]) -> bytes:
    more = encode([*map(tuple, moves)])[1:-1]
    return text + b"," + more if text and more else text or more
