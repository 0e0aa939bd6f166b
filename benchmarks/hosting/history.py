"""History and home with a hundred times the games: `python -m benchmarks.hosting.history`.

Every game has four results, and a tenth of all games are those of the profile that asks.
"""

import statistics
import time
from contextlib import ExitStack, closing
from tempfile import TemporaryDirectory

from sqlalchemy import select

from benchmarks.hosting.wire import cpu_seconds
from bluffhouse.server.storage import histories, schema
from bluffhouse.server.storage.engine import connect
from bluffhouse.server.storage.transactions import Database
from tests.server.people import Person
from tests.server.process import Process

SIZES, ROUNDS, REQUESTS = (1000, 100_000), 7, 100
PATHS = {"profile": "profile", "home": "profile/tables?finished=8", "history": "profile/results"}


def _table_row(played: dict, table_id: str) -> dict:
    """Copy a table's row under another id."""
    return played | {"id": table_id, "document": played["document"].replace(played["id"], table_id)}


def fill(server: Process, games: int) -> Person:
    """One game is played, and its rows are copied."""
    people = [Person(server) for _ in range(40)]
    server.table(seats=["open"] * 4, names=people[:4]).finish()
    ids, kinds = [each.profile["id"] for each in people], (schema.seats, schema.listed_tables, schema.results)
    with closing(Database(connect(server.db))) as database:
        rows = {
            kind: [
                row._asdict() for row in database.run(lambda db, kind=kind: db.execute(select(kind)).all())
            ]
            for kind in schema.metadata.sorted_tables
        }
        for first in range(0, games, 1000):
            with database.engine.begin() as db:
                numbers = range(first, first + 1000)
                db.execute(
                    schema.tables.insert(), [_table_row(rows[schema.tables][0], f"t{n}") for n in numbers]
                )
                for kind in (schema.games, *kinds):
                    copies = [
                        row
                        | {
                            "table_id": f"t{n}",
                            "profile_id": ids[(4 * n + place) % 40],
                            "ended_at": n,
                            "played_at": n,
                        }
                        for n in numbers
                        for place, row in enumerate(rows[kind])
                    ]
                    db.execute(kind.insert(), [{key: each[key] for key in rows[kind][0]} for each in copies])
        with database.engine.begin() as db:  # The home page replays the latest tables.
            latest = range(games - 100, games)
            db.execute(
                schema.moves.insert(),
                [row | {"table_id": f"t{n}"} for n in latest for row in rows[schema.moves]],
            )
            db.execute(schema.profiles.update().values(totals=None))
            histories.fill_cache(db, ids[0])
    for _ in range(3):
        server.table(names=[people[0], "Friend"])
    return people[0]


def main() -> None:
    with TemporaryDirectory() as folder, ExitStack() as stack:
        servers = [stack.enter_context(Process(f"{folder}/{size}.db", allowance=0)) for size in SIZES]
        people = [*map(fill, servers, SIZES)]
        time.sleep(2)
        for name, path in PATHS.items():
            costs = [[], []]
            for _ in range(ROUNDS):
                for server, person, found in zip(servers, people, costs, strict=True):
                    before = cpu_seconds(server.child.pid)
                    for _ in range(REQUESTS):
                        person.http.get(path).raise_for_status()
                    found.append((cpu_seconds(server.child.pid) - before) / REQUESTS)
            few, many = map(statistics.median, costs)
            print(f"{name}: {1000 * few:.2f} ms of CPU, and {many / few:.2f} × that with {SIZES[1]:,} games")


if __name__ == "__main__":
    main()
