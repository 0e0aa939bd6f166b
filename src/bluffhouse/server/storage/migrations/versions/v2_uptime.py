"""How long the servers have run."""

from alembic import op
from sqlalchemy import Column, Double, String

revision = "2"
down_revision = "1"


def upgrade() -> None:
    """Bring the schema from the revision before up to this one."""
    op.create_table(
        "uptime", Column("process", String(32), primary_key=True), Column("seconds", Double, nullable=False)
    )
