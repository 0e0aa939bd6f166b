"""Files exactly as each release left them on a user's machine. They never change.

`release-1` is from 45a5989: a database and its backup, a browser's storage at that server, a game saved in
the terminal, house rules, and weights that were trained for them.
"""

from pathlib import Path

FIRST = Path(__file__).with_name("release-1")
