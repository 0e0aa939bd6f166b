"""Web Push: the server's key, each device's subscription, and who is looking at a table."""

from base64 import urlsafe_b64encode

from alembic import op
from cryptography.hazmat.primitives.asymmetric import ec
from sqlalchemy import Column, ForeignKey, String, Text

revision = "5"
down_revision = "4"


def upgrade() -> None:
    """Bring the schema from the revision before up to this one.

    The key is made here, since only one of the processes that start together runs this step.
    """
    push_key = op.create_table("push_key", Column("private_key", String(64), primary_key=True))
    scalar = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
    op.bulk_insert(push_key, [{"private_key": urlsafe_b64encode(scalar.to_bytes(32)).decode()}])
    op.create_table(
        "subscriptions",
        Column("device_id", String(32), ForeignKey("devices.id", ondelete="CASCADE"), primary_key=True),
        Column("endpoint", Text, nullable=False, index=True),
        Column("p256dh", Text, nullable=False),
        Column("auth", Text, nullable=False),
        Column("language", Text, nullable=False),
    )
    op.add_column("presence", Column("looking", Text))
