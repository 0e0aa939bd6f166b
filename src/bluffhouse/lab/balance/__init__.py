"""What a set of rules does to a game, seen in the solver's games against itself."""
