"""The compiled form of each game's rules. The plain rules in `games` are the definition."""
