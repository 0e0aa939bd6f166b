"""One server process: its parts put together, and what it does by itself."""
