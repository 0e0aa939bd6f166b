"""Tables, their games, their moves, and who is at them."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Index, Integer, String, Text, text

revision = "1"
down_revision = None


def upgrade() -> None:
    """Bring the schema from the revision before up to this one."""
    is_due = text("due_at IS NOT NULL")
    op.create_table(
        "tables",
        Column("id", String(32), primary_key=True),
        Column("version", Integer, nullable=False),
        Column("changed_at", Double, nullable=False),
        Column("due_at", Double),
        Column("finished", Integer, nullable=False, index=True),
        Column("plies", Integer, nullable=False),
        Column("document", Text, nullable=False),
        Index("ix_tables_due_at", "due_at", sqlite_where=is_due, postgresql_where=is_due),
    )
    op.create_table(
        "games",
        Column("table_id", String(32), ForeignKey("tables.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("setup", Text, nullable=False),
    )
    op.create_table(
        "moves",
        Column("table_id", String(32), ForeignKey("tables.id"), primary_key=True),
        Column("game", Integer, primary_key=True),
        Column("ply", Integer, primary_key=True),
        Column("turn", Integer, nullable=False),
        Column("seat", Integer, nullable=False),
        Column("player", Integer),
        Column("move", String(64), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "presence",
        Column("table_id", String(32), primary_key=True),
        Column("process", String(32), primary_key=True, index=True),
        Column("players", Text, nullable=False),
        Column("expires_at", Double, nullable=False),
    )
