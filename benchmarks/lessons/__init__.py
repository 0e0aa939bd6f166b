"""Finding the lessons, and measuring them. `docs/lessons.md` describes the commands."""
