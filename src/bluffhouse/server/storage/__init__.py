"""The database: its schema, the one way in which a table changes, and backups."""
