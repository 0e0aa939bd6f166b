"""`bluffhouse backup`: a copy of the server's database."""

from pathlib import Path
from typing import Annotated

import typer

from bluffhouse.cli.serve import Database, database
from bluffhouse.cli.terminal import say
from bluffhouse.core import message


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file.")], db: Database = None
) -> None:
    """Copy a server's tables to a file, even while they play.

    The file holds face-down cards and invitations, so only you may read it.

    Examples:
      bluffhouse backup monday.db
      bluffhouse backup monday.db --db postgresql://club@localhost/bluffhouse
    """
    from bluffhouse.server.storage.backups import back_up

    say(message("backup.saved", n=back_up(database(db), file), file=str(file)))
