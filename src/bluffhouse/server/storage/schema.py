"""The database's tables. Every change here needs a step in `migrations/versions`."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    text,
)

metadata = MetaData()
IS_DUE = text("due_at IS NOT NULL")  # So a move among people with no clock changes no index of `tables`.

tables = Table(
    "tables",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("due_at", Double),  # When any process may take over a bot's move or a clock.
    Column("finished", Integer, nullable=False, index=True),  # How many games were played to their end.
    Column("plies", Integer, nullable=False),  # How many moves the latest game has at this version.
    Column("document", Text, nullable=False),
    Index("ix_tables_due_at", "due_at", sqlite_where=IS_DUE, postgresql_where=IS_DUE),
)

games = Table(
    "games",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("setup", Text, nullable=False),  # A record without moves, so that it has a format version.
)

moves = Table(
    "moves",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("game", Integer, primary_key=True),
    Column("ply", Integer, primary_key=True),
    Column("turn", Integer, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("player", Integer),
    Column("move", String(64), nullable=False),
    Column(
        "aided", Boolean
    ),  # A stand-in, a hint or a record chose it, and so it shows nothing of its player.
    sqlite_with_rowid=False,
)

uptime = Table(
    "uptime",
    metadata,
    Column("process", String(32), primary_key=True),
    Column("seconds", Double, nullable=False),  # Every stored time but `changed_at` is on this scale.
)

presence = Table(
    "presence",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("process", String(32), primary_key=True, index=True),
    Column("players", Text, nullable=False),  # The ids of those with a socket there, between spaces.
    Column("expires_at", Double, nullable=False),
)
