"""Long work with the solver: training it, and trying to beat the bots."""
