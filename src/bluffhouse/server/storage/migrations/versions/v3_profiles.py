"""Which moves were not a person's own choice."""

from alembic import op
from sqlalchemy import Boolean, Column

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("moves", Column("aided", Boolean))
