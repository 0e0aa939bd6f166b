"""The processes in which the solver runs: for bots' moves, for the coach, and for training."""
