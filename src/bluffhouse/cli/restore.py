"""`bluffhouse restore`: a backup, put into an empty database."""

from pathlib import Path
from typing import Annotated

import typer

from bluffhouse.cli.serve import Database, database
from bluffhouse.cli.terminal import say
from bluffhouse.core import message


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")], db: Database = None
) -> None:
    """Fill an empty database from a backup.

    Every table is checked first.
    The database may be of the other kind, so this also moves SQLite to PostgreSQL.

    Examples:
      bluffhouse restore monday.db --db new.db
      bluffhouse restore monday.db --db postgresql://club@localhost/bluffhouse
    """
    from bluffhouse.server.storage.backups import restore
    from bluffhouse.server.storage.engine import shown

    target = database(db)
    say(message("backup.restored", n=restore(file, target), db=shown(target)))
