"""Gambler × Gamble!: a round is a small game of simultaneous choices, one for each open fate card."""
