"""Profiles and results, which moves were not a person's own choice, and which tables were never used."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, String, Text, text

revision = "3"
down_revision = "2"


def upgrade() -> None:
    """Bring the schema from the revision before up to this one."""
    op.add_column("moves", Column("aided", Boolean))
    op.add_column("tables", Column("unused_since", Double))
    op.execute(
        "UPDATE tables SET unused_since = changed_at "
        "WHERE finished = 0 AND NOT EXISTS (SELECT 1 FROM games WHERE table_id = tables.id)"
    )
    is_unused = text("unused_since IS NOT NULL")
    op.create_index(
        "ix_tables_unused_since",
        "tables",
        ["unused_since"],
        sqlite_where=is_unused,
        postgresql_where=is_unused,
    )
    op.create_table(
        "profiles",
        Column("id", String(32), primary_key=True),
        Column("unused_since", Double, index=True),
        Column("document", Text, nullable=False),
    )
    op.create_table(
        "devices",
        Column("id", String(32), primary_key=True),
        Column("profile_id", String(32), ForeignKey("profiles.id"), nullable=False, index=True),
        Column("secret", String(64), nullable=False, unique=True),
        Column("label", Text),
        Column("added_at", Double, nullable=False),
    )
    op.create_table(
        "claims",
        Column("table_id", String(32), ForeignKey("tables.id"), primary_key=True),
        Column("device_id", String(32), primary_key=True),
        Column("token", String(64), primary_key=True),
        Column("profile_id", String(32), ForeignKey("profiles.id"), nullable=False),
        Column("claimed_at", Double, nullable=False),
        Column("is_open", Boolean, nullable=False),
        Index("ix_claims_profile_id", "profile_id", "is_open"),
    )
    op.create_table(
        "results",
        Column("profile_id", String(32), ForeignKey("profiles.id"), primary_key=True),
        Column("table_id", String(32), ForeignKey("tables.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("game", Text, nullable=False),
        Column("ended_at", Double, nullable=False),
        Column("document", Text, nullable=False),
        Index("ix_results_ended_at", "profile_id", "ended_at"),
        Index("ix_results_table_id", "table_id"),
    )
