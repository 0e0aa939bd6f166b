"""All that is particular to All In. Importing this loads only the rules."""

from bluffhouse.games.all_in.rules import AllIn, AllInResult, AllInRules, AllInState, AllInView

__all__ = ["AllIn", "AllInResult", "AllInRules", "AllInState", "AllInView"]
