"""Finding what is stored so that a server could not show it, or could not play on."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from bluffhouse import bots
from bluffhouse.core import Message, Refusal, message, unknown
from bluffhouse.server.live import frames
from bluffhouse.server.storage import profiles, results, schema
from bluffhouse.server.storage.store import Store


def tables(store: Store) -> Iterator[tuple[str, Message]]:
    """The id of each damaged table, with the cause."""
    columns = schema.tables.c
    for row in store.rows(select(columns.id, columns.version, columns.finished, columns.plies)):
        try:
            if not _is_whole(store, row):
                yield row.id, message("backup.inconsistent")
        except SQLAlchemyError:
            raise
        except Refusal as error:
            is_missing = error.reason.code == "denied.no-game"
            yield row.id, message("backup.inconsistent") if is_missing else error.reason
        except Exception:  # Whatever it is, a request would have met it too. Its text may quote a secret.
            yield row.id, message("backup.unreadable")


def are_profiles_whole(store: Store) -> bool:
    try:
        with store.begin() as db:
            for table, form in ((schema.profiles, profiles.DOCUMENT), (schema.results, results.DOCUMENT)):
                for document in db.scalars(select(table.c.document)):
                    form.validate_json(document)
    except ValidationError:
        return False
    return True


def _is_whole(store: Store, row: Any) -> bool:
    """Does all that a server does to open a table, and replays each of its games."""
    loaded = store.load(row.id)
    table = loaded.table
    frames.table_frame(loaded, None)
    table.next_game()
    for player in table.players:
        if player.bot and player.bot not in bots.names():
            raise unknown("bot", player.bot, bots.names())
    states = {number: store.record(row.id, number).state for number in range(1, table.games + 1)}
    seated = {player.id for player in table.seated()}
    games, moves = schema.games.c, schema.moves.c
    numbers = store.rows(select(games.number).where(games.table_id == row.id))
    plies = store.rows(select(moves.game, moves.ply).where(moves.table_id == row.id))
    return all(
        (
            row == (table.id, table.version, table.finished, len(loaded.state.history)),
            table.status == "waiting" or len(seated) == loaded.state.game.players == len(table.seats),
            table.status == "waiting" or loaded.state == states[table.games],
            all(state.is_over == (number <= table.finished) for number, state in states.items()),
            len(numbers) == table.games,
            set(map(tuple, plies))
            == {(number, ply) for number, state in states.items() for ply in range(len(state.history))},
        )
    )
