"""A folder for each game. Shared code never imports one: it asks `core.games` for a part."""
