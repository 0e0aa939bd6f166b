"""All that a client is ever sent about a game. It is built from views, and never from a state."""

import json
import time
from typing import Any

from bluffhouse.core.plain import plain
from bluffhouse.records import Record
from bluffhouse.server.table import Player, Sitting

dumps = json.JSONEncoder(default=plain, ensure_ascii=False, separators=(",", ":")).encode


def table_frame(sitting: Sitting, player_id: int | None) -> str:
    """The table as one player sees it, or a spectator."""
    table = sitting.table
    seat, is_on = table.seat_of(player_id), table.status != "waiting"
    view, owing = sitting.state.view(seat), sitting.owing()

    def listed(player: Player) -> dict[str, Any]:
        deadline = player.deadline if player in owing and not (player.bot or player.stand_in) else None
        return {
            "id": player.id,
            "name": player.name,
            "bot": player.bot,
            "ready": player.ready,
            "stand_in": player.stand_in,
            "seconds_left": deadline and max(0, round(deadline - time.time())),
            "wins": player.wins,
        }

    return dumps(
        {
            "type": "table",
            "version": table.version,
            "status": table.status,
            "seat": seat,
            "turn": table.turn,
            "to_move": view.to_move if is_on else (),
            "legal_moves": view.legal_moves if is_on else (),
            "points": view.points,
            "pot": view.pot,
            "is_over": view.is_over,
            "winners": view.winners,
            "view": view,
            "me": player_id,
            "invite": None if player_id is None else table.invite,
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
    )


def replay(record: Record) -> str:
    """A spectator's view at every step. The history, which each would repeat, is sent once."""
    steps = [{**vars(state.view(None)), "history": ()} for state in record.states()]
    return dumps({"names": record.names, "history": record.state.view(None).history, "steps": steps})
