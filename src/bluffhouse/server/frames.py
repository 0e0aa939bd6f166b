"""All that a client is ever sent about a game. It is built from views, and never from a state."""

import json
import time
from collections.abc import Iterable
from typing import Any

from bluffhouse.core import Message, Played, View
from bluffhouse.core.plain import plain
from bluffhouse.records import Record
from bluffhouse.server.table import Player, Sitting

dumps = json.JSONEncoder(
    default=plain, ensure_ascii=False, check_circular=False, separators=(",", ":")
).encode


def table_frame(sitting: Sitting, player_id: int | None) -> str:
    """The table as one player sees it, or a spectator."""
    return table_frames(sitting, [player_id])[player_id]


def table_frames(sitting: Sitting, player_ids: Iterable[int | None]) -> dict[int | None, str]:
    """Encoding is most of what a move costs, so what frames share is encoded once."""
    table, frames = sitting.table, {}
    is_on, shared = table.status != "waiting", _shared(sitting)
    for player_id in player_ids:
        view = sitting.state.view(table.seat_of(player_id))
        own = {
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
        }
        frames[player_id] = f'{dumps(own)[:-1]},{shared},"view":{_view(sitting, view)}}}'
    return frames


def _shared(sitting: Sitting) -> str:
    table, owing = sitting.table, {player.id for player in sitting.owing()}

    def listed(player: Player) -> dict[str, Any]:
        deadline = player.deadline if player.id in owing and not (player.bot or player.stand_in) else None
        return {
            "id": player.id,
            "name": player.name,
            "bot": player.bot,
            "ready": player.ready,
            "stand_in": player.stand_in,
            "seconds_left": deadline and max(0, round(deadline - time.time())),
            "wins": player.wins,
            "hints": player.hints,
        }

    fields = {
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
        "talk": [vars(remark) for remark in table.talk],
    }
    return dumps(fields)[1:-1]


def _view(sitting: Sitting, view: View) -> str:
    """`dumps(view)`, but for the order of keys. A text is used again only for the very same value."""
    fields = dict(vars(view))
    parts = [f'"history":{_history(sitting, fields.pop("history"))}']
    for key in ("game", "last_round"):
        value, known = fields.pop(key), sitting.encoded.get(key)
        if known is None or known[0] is not value:
            known = sitting.encoded[key] = (value, f'"{key}":{dumps(value)}')
        parts.append(known[1])
    return f"{{{','.join(parts)},{dumps(fields)[1:]}"


def _history(sitting: Sitting, history: tuple[Played, ...]) -> str:
    """Finished rounds look the same from every seat and never change, so each is encoded once."""
    start, text = sitting.encoded.get("history", ((), ""))
    if history[: len(start)] != start:
        start, text = (), ""
    if len(start) < (settled := sitting.state.settled):
        start, text = history[:settled], _joined(text, history[len(start) : settled])
        sitting.encoded["history"] = (start, text)
    return f"[{_joined(text, history[len(start) :])}]"


def _joined(text: str, moves: tuple[Played, ...]) -> str:
    return ",".join(filter(None, (text, dumps(moves)[1:-1])))


def replay(record: Record) -> str:
    """A spectator's view at every step. The history, which each would repeat, is sent once."""
    steps = [{**vars(state.view(None)), "history": ()} for state in record.states()]
    return dumps(
        {
            "record": record.text(),
            "names": record.names,
            "history": record.state.view(None).history,
            "steps": steps,
        }
    )


def error_body(reason: Message) -> dict[str, Any]:
    return {"code": reason.code, "params": reason.params, "message": reason.text()}
