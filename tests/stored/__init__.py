"""Files exactly as each release left them on a user's machine. They never change.

`release-1` is from 45a5989: a database and its backup, a browser's storage at that server, a game saved in
the terminal, house rules, and weights that were trained for them.

`release-2` is from e53caf2:

- `tables.db` and `backup.db` have one person's profile, with a second device and a friend. `tables.json` has
  what each seat was shown at five tables: `rated` is over; at `resigned`, the stand-in of someone who
  resigned won the first game; at `resigning`, one of two has resigned and the game goes on; `slow` has a
  clock of a day; and at `shared`, three pass one phone round, and a link to move East's seat is open.
- `browser.json` has that person's cookie and storage, and two addresses of analysis boards.
- `download.json` is their profile's download, and `position.toml` a record with `bots` and `position`.
- `weights` were trained for `rules.toml` by `expert-v1`.
"""

from pathlib import Path

FIRST = Path(__file__).with_name("release-1")
SECOND = Path(__file__).with_name("release-2")


def as_far_as(then, now):
    """`now`, at any depth, without the keys that releases since `then` have added. Lists stay whole."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(value, now[key]) for key, value in then.items()}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now
