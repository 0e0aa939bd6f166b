"""Long work with bots and the solver: the arena, training, best responses and the balance report."""
