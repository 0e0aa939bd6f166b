"""The database's tables. Every change here needs a step in `migrations/versions`."""

from sqlalchemy import Column, Double, ForeignKey, Integer, MetaData, String, Table, Text

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("due_at", Double, index=True),
    Column("document", Text, nullable=False),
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
)
