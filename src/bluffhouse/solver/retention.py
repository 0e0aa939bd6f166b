"""Whether this process makes the bots' moves for a server, which decides what its solver keeps in memory.

Such a process comes back to the current round of each of many tables, and never to an earlier round. Any
other process works on one question at a time, and may be asked about it again much later.
"""

from contextvars import ContextVar

serves_tables: ContextVar[bool] = ContextVar("serves tables", default=False)
