"""What `/metrics` reports, besides the process's own CPU, memory and open files."""

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]  # Each would only add the time of its first use.

SECONDS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)

REQUESTS = Histogram("bluffhouse_request_seconds", "HTTP requests.", ["route", "status"], buckets=SECONDS)
COMMITS = Histogram("bluffhouse_commit_seconds", "Transactions that store changes.", buckets=SECONDS)
MOVES = Counter("bluffhouse_moves", "Moves stored, rolls included.")
RACES = Counter("bluffhouse_races_lost", "Changes tried again because another process came first.")
SOCKETS = Gauge("bluffhouse_sockets", "Sockets that are watching a table.")
SLOW_SOCKETS = Counter("bluffhouse_slow_sockets", "Sockets dropped for falling behind.")
SOLVER_WORK = Gauge("bluffhouse_solver_work", "Calls to the solver, running or queued.", ["lane"])
NOTIFICATIONS = Counter("bluffhouse_notifications", "Attempts to send a notification.", ["outcome"])
FORGOTTEN = Counter("bluffhouse_tables_forgotten", "Abandoned tables deleted.")
