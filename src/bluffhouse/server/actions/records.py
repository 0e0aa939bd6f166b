"""Looking back at a game: its record and its replay.

Also the scorepad, which makes a record of a real game.
"""

import asyncio
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from typing import cast

from bluffhouse import records
from bluffhouse.coach import scorepad
from bluffhouse.core import Refusal, View, games, message
from bluffhouse.core.events import Event
from bluffhouse.core.names import distinct
from bluffhouse.core.plain import plain
from bluffhouse.core.resignation import after_resignations, with_true_winners
from bluffhouse.records import Record, stand_ins
from bluffhouse.records.files import MAX_BYTES
from bluffhouse.records.record import Identity
from bluffhouse.server.actions import answers
from bluffhouse.server.actions.services import Services
from bluffhouse.server.storage import games as stored_games
from bluffhouse.server.tables.table import Table


async def read_record(server: Services, table_id: str, number: int | None = None) -> Record:
    """Give one of a table's games, by default the latest, up to its last finished round."""
    loaded = await server.tables.read(table_id)
    number = number or loaded.table.games
    if not number:
        return Record(loaded.state.game, ())
    return await server.database.read(stored_games.record, table_id, number)


async def replay_game(server: Services, table_id: str, number: int | None = None) -> answers.Replay:
    """Give every step of one of a table's games, by default the latest, up to its last finished round."""
    record = await read_record(server, table_id, number)
    loaded = await server.tables.read(table_id, at_least=0)
    return await asyncio.to_thread(_replay, record, loaded.table)


def replay_file(data: bytes) -> answers.Replay:
    """Give every step of the game in a record file."""
    return _replay(records.parse(data), table=None)


def _replay(record: Record, table: Table | None) -> answers.Replay:
    """Play a record through as a spectator sees it. Its table, if it has one, knows the players' looks."""
    states, events = [record.start], [list[Event]()]
    for played in record.moves:
        state, happened = states[-1].step(*played)
        states.append(state)
        events.append(happened)
    states[-1] = after_resignations(states[-1], record.resigned)
    events[-1] = with_true_winners(events[-1], states[-1])

    at_table = table.players_of(record) if table else [None for _ in record.players]
    names = distinct(player.name for player in record.players)
    players: list[answers.Identity] = [
        {
            "name": names[seat],
            "bot": record.players[seat].bot,
            "portrait": player.portrait if player else None,
            "resigned": seat in record.resigned,
            "stand_in_played": stand_ins.mostly_played(record.moves, record.stand_in_moves, seat),
        }
        for seat, player in enumerate(at_table)
    ]
    text = record.text()
    return {
        "record": text,
        "download": download_path(text),
        "players": players,
        "colours": [player.colour if player else None for player in at_table],
        "history": states[-1].view(None).history,
        "stand_in_moves": record.stand_in_places(),
        "steps": [cast(View, plain(state.view(None)) | {"history": ()}) for state in states],
        "events": events,
    }


def download_path(record_text: str) -> str:
    """Pack a whole record into an address, since a browser inside another app downloads nothing else."""
    return f"api/record?packed={urlsafe_b64encode(zlib.compress(record_text.encode())).decode()}"


def unpack_record(packed: str) -> Record:
    """Read the record that `download_path` packed into an address."""
    try:
        data = zlib.decompressobj().decompress(urlsafe_b64decode(packed), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise Refusal(message("lost.no-record")) from None
    return records.parse(data)


def follow_real_game(
    game_name: str, rules: dict[str, object], names: Sequence[str], entries: Sequence[str]
) -> answers.Pad:
    """Show the game that has been tapped into the scorepad, and say what to enter next."""
    game = games.configure(game_name, len(names), rules)
    pad = scorepad.follow(game, entries)
    shown_names = distinct(names)
    text = Record(game, pad.finished).among([Identity(name) for name in shown_names]).text()
    return {
        "table": pad.table,
        "closed": pad.closed,
        "cards": pad.cards,
        "seat": pad.seat,
        "asked": pad.asked,
        "names": shown_names,
        "record": text,
        "download": download_path(text),
    }
