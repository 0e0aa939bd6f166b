"""One server process: its parts, background jobs, the solver's workers, logs and metrics."""
