"""What each move is worth. This is the one door to the solver: `docs/python.md` shows its use.

Importing this loads neither NumPy nor Numba.
"""

from bluffhouse.analysis.findings import Analysis
from bluffhouse.core import View

__all__ = ["of"]


def of(view: View) -> Analysis:
    """Of any view, a spectator's too. Each part is worked out when it is first read."""
    return Analysis(view)
