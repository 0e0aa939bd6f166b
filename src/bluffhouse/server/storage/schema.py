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
IS_UNUSED = text("unused_since IS NOT NULL")

tables = Table(
    "tables",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("due_at", Double),  # When any process may take over a bot's move or a clock.
    Column("finished", Integer, nullable=False),  # How many games were played to their end.
    Column("plies", Integer, nullable=False),  # How many moves the latest game has at this version.
    Column("document", Text, nullable=False),
    Column("unused_since", Double),  # Its last change, until a game starts.
    Index("ix_tables_due_at", "due_at", sqlite_where=IS_DUE, postgresql_where=IS_DUE),
    Index("ix_tables_unused_since", "unused_since", sqlite_where=IS_UNUSED, postgresql_where=IS_UNUSED),
)

games = Table(
    "games",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("setup", Text, nullable=False),  # A record without moves, so that it has a format version.
    Column("resigned", Text),  # The seats that have resigned, between spaces.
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
    Column("aided", Boolean),  # A stand-in, a hint or a record chose it, so it shows nothing of its player.
    Column("by_stand_in", Boolean),
    sqlite_with_rowid=False,
)

profiles = Table(
    "profiles",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("unused_since", Double, index=True),  # When it was made, until it has played.
    Column("document", Text, nullable=False),
)

devices = Table(
    "devices",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("profile_id", ForeignKey("profiles.id"), nullable=False, index=True),
    Column("secret", String(64), nullable=False, unique=True),  # A digest.
    Column("label", Text),  # None while it is a link that nobody has used.
    Column("added_at", Double, nullable=False),
)

claims = Table(  # The seat tokens that a profile's devices hold. A table itself knows of no profile.
    "claims",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("device_id", String(32), primary_key=True),
    Column("token", String(64), primary_key=True),  # A digest.
    Column("profile_id", ForeignKey("profiles.id"), nullable=False),
    Column("claimed_at", Double, nullable=False),
    Column("is_open", Boolean, nullable=False),  # The table is in its lobby or in play.
    Index("ix_claims_profile_id", "profile_id", "is_open"),
)

results = Table(
    "results",
    metadata,
    Column("profile_id", ForeignKey("profiles.id"), primary_key=True),
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("game", Text, nullable=False),
    Column("ended_at", Double, nullable=False),
    Column("document", Text, nullable=False),
    Index("ix_results_ended_at", "profile_id", "ended_at"),
    Index("ix_results_table_id", "table_id"),  # Deleting a table checks the foreign key by this.
)

uptime = Table(
    "uptime",
    metadata,
    Column("process", String(32), primary_key=True),
    Column("seconds", Double, nullable=False),  # Clocks and presence go by this.
)

presence = Table(
    "presence",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("process", String(32), primary_key=True, index=True),
    Column("players", Text, nullable=False),  # The ids of those with a socket there, between spaces.
    Column("expires_at", Double, nullable=False),
    Column("looking", Text),  # The ids of those of them whose page is in sight.
)

push_key = Table(  # Its one row has the key that signs this server's notifications.
    "push_key",
    metadata,
    Column("private_key", String(64), primary_key=True),
)

subscriptions = Table(  # Where a device's notifications go. A subscription is deleted with its device.
    "subscriptions",
    metadata,
    Column("device_id", ForeignKey("devices.id", ondelete="CASCADE"), primary_key=True),
    Column("endpoint", Text, nullable=False, index=True),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("language", Text, nullable=False),
)

home_addresses = Table(  # Where the host has opened the server, so that a restart opens it there again.
    "home_addresses",
    metadata,
    Column("address", String(64), primary_key=True),
    Column("port", Integer, primary_key=True),
)
