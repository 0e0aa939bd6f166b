"""The server. Each folder imports only from those that come later in this list.

- `process` puts one server process together, and runs its background jobs.
- `http` listens, and has the routes. A route parses a request, calls one action, and answers.
- `actions` has a function for each thing that a person can do.
- `live` has what the sockets are sent, and `workers` the processes in which the solver runs.
- `storage` is the database, and `network` the addresses at which the server can be reached.
- `profiles` and `tables` are the rules of profiles and of tables, with no web or database library.
- `monitoring` has the log and the metrics.
"""
