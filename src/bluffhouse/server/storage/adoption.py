"""A profile takes over a table at which its device has sat, with the games that have ended there."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from bluffhouse.records import Record
from bluffhouse.server.profiles.profile import Entrant, Outcome
from bluffhouse.server.storage import claims, profiles, results
from bluffhouse.server.storage.profiles import Device
from bluffhouse.server.storage.schema import tables
from bluffhouse.server.storage.store import Sitting, Store
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.table import Table


def adopt(store: Store, device: Device, table_id: str, tokens: Sequence[str]) -> None:
    with store.begin() as db:
        table = _locked(store, db, table_id)
        claims.add(db, device, table, [token for token in tokens if table.player_with(token)])
        for owner in claims.held(table, claims.at(db, table_id)).get(device.profile, [])[:1]:
            if sittings := store.sittings(table_id, 1, table.finished).get(owner.id):
                _recall(store, db, device.profile, table, sittings)


def adopt_game(store: Store, profile: str, sitting: Sitting) -> None:
    """One that a browser remembers, although it may have let go of the table."""
    with store.begin() as db:
        table = _locked(store, db, sitting.table)
        if not 0 < sitting.number <= table.finished:
            raise Denied(404, "no-game")
        _recall(store, db, profile, table, [sitting])


def _locked(store: Store, db: Connection, table_id: str) -> Table:
    """So that no game ends between the old results and the claim."""
    db.execute(tables.update().where(tables.c.id == table_id).values(version=tables.c.version))
    return store.load(table_id).table


def _recall(store: Store, db: Connection, profile: str, table: Table, sittings: Sequence[Sitting]) -> None:
    """Such games are unrated. No time was stored with them, so they take that of the table's last change."""
    changed_at = db.execute(select(tables.c.changed_at).where(tables.c.id == table.id)).scalar_one()
    with profiles.editing(db, profile, has_played=True):
        for sitting in sittings:
            if not results.find(db, profile, table.id, sitting.number):
                when = changed_at - (table.games - sitting.number)
                record = store.record(table.id, sitting.number)
                results.add(db, profile, _outcome(table, sitting, record, when))


def _outcome(table: Table, sitting: Sitting, record: Record, when: float) -> Outcome:
    if sitting.seat not in record.game.seats:
        raise Denied(403, "no-seat")
    players, winners = [], record.state.winners
    for seat, (identity, player) in enumerate(zip(record.players, table.named_in(record), strict=True)):
        resigned = bool(player and player.resigned and sitting.number == table.games)
        portrait = player.portrait if player else None
        players.append(Entrant(*identity, portrait, seat in winners and not resigned, resigned))
    return Outcome(table.id, sitting.number, record.game.name, when, sitting.seat, players, "old")
