"""People who play on through any fault, and afterwards check the database against what they were told."""

import json
import random
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException

from sqlalchemy import select

from bluffhouse import records
from bluffhouse.server.storage import schema
from bluffhouse.server.storage.engine import engine_for
from tests.live import eventually
from tests.server.people import Person
from tests.server.process import COMMAND, Process

SETUPS = [
    {"game": "all-in", "seats": ["open", "open", "casual"], "rules": {"rounds": 3}},
    {"game": "gambler", "seats": ["open", "casual", "open"], "rules": {"max_rounds": 3}},
]


class Crowd:
    """Each request goes to any of the servers. Every `racers` clients share a table, and all its seats."""

    def __init__(self, servers, tables=4, racers=1, rated=False):
        """In rated games, the same two profiles sit at every table."""
        self.people = [Person(servers[0], name) for name in "AB"] if rated else []
        self.servers, self.racers = servers, racers
        self.tables = [None] * tables  # For each group, the id and tokens of its present table.
        self.tokens = {}
        self.answers = []  # ((table, turn, seat, move), status), and no status if none came.
        self._is_leaving, self._is_abandoning, self._lock = False, False, threading.Lock()

    def __enter__(self):
        clients = len(self.tables) * self.racers
        self._pool = ThreadPoolExecutor(clients)
        self._clients = [self._pool.submit(self._play, n % len(self.tables)) for n in range(clients)]
        return self

    def __exit__(self, error, *_):
        """Everyone finishes the game that they are in."""
        self._is_leaving, self._is_abandoning = True, error is not None
        try:
            for client in self._clients:
                client.result(120)
        finally:
            self._is_abandoning = True
            self._pool.shutdown()

    def count(self, status):
        return sum(answer == status for _, answer in self.answers)

    def wait_for(self, moves, status=200):
        wanted = self.count(status) + moves
        eventually(lambda: self.count(status) >= wanted or any(c.done() for c in self._clients), 120)

    def audit(self, db, is_refusal_certain=False):
        """A database that is lost during a commit may have stored a move that had to be answered with 503."""
        engine, moves = engine_for(db), schema.moves.c
        with engine.connect() as connection:
            query = select(moves.table_id, moves.turn, moves.seat, moves.move, moves.player)
            rows = connection.execute(query.where(moves.player.is_not(None))).all()
        engine.dispose()
        assert max(Counter(row[:3] for row in rows).values()) == 1, "a seat has moved twice in a turn"
        stored = {row[:4] for row in rows if row.seat in self.tokens.get(row.table_id, ())}
        acknowledged = {move for move, status in self.answers if status == 200}
        assert acknowledged <= stored, "an acknowledged move is lost"
        unsure = (None,) if is_refusal_certain else (None, 503)
        assert stored - acknowledged <= {move for move, status in self.answers if status in unsure}
        for table_id in self.tokens:
            end = self._insist("GET", f"/{table_id}")
            state = records.parse(self.servers[0].http.get(f"/api/tables/{table_id}/record").content).state
            assert (state.is_over, list(state.points)) == (True, end["points"])
        for seat, person in enumerate(self.people):
            self._audit_results(person, seat)
        return {"tables": len(self.tokens), **Counter(str(status) for _, status in self.answers)}

    def _audit_results(self, person, who):
        """Each game has moved the rating once, from where the game before had left it."""
        results = person.http.get("profile/download").json()["results"][::-1]
        assert sorted(each["table"] for each in results) == sorted(self.tokens), "a game has not one result"
        assert all(each["seat"] == [*self.tokens[each["table"]]][who] for each in results)
        for game, rating in person.profile["ratings"].items():
            own = sorted(
                (each for each in results if each["game"] == game), key=lambda it: it["rating"]["games"]
            )
            assert [each["rating"]["games"] for each in own] == [*range(1, rating["games"] + 1)]
            assert abs(1000 + sum(each["change"] for each in own) - rating["value"]) < 1e-6

    def _play(self, group):
        while not self._is_abandoning:
            with self._lock:
                if self.tables[group] is None:
                    if self._is_leaving:
                        return
                    self.tables[group] = self._sit_down()
                table_id, tokens = mine = self.tables[group]
            seat = random.choice(list(tokens))
            table = self._insist("GET", f"/{table_id}", token=tokens[seat])
            if table["is_over"]:
                with self._lock:
                    if self.tables[group] is mine:
                        self.tables[group] = None
            elif table["legal_moves"]:
                self._move(table_id, table["turn"], seat, random.choice(table["legal_moves"]), tokens[seat])
            elif not tokens.keys() & set(table["to_move"]):
                time.sleep(0.02)

    def _move(self, table_id, turn, seat, move, token):
        """Half of those who get no answer send the same move again, and the others look first."""
        while not self._is_abandoning:
            status, _ = self._send("POST", f"/{table_id}/moves", {"move": move, "turn": turn}, token)
            assert status in (200, 409, 503, None), status
            self.answers.append(((table_id, turn, seat, move), status))
            if status in (200, 409) or random.random() < 0.5:
                return

    def _sit_down(self):
        made = self._insist("POST", "", random.choice(SETUPS) | ({"rules": {}} if self.people else {}))
        path = f"/{made['id']}/seats"
        cookies = [person.cookie for person in self.people] or [None, None]
        joins = [
            self._insist("POST", path, {"name": name, "invite": made["invite"]}, cookie=cookie)
            for name, cookie in zip("AB", cookies, strict=True)
        ]
        self.tokens[made["id"]] = {join["seat"]: join["token"] for join in joins}
        return made["id"], self.tokens[made["id"]]

    def _insist(self, method, path, body=None, token=None, cookie=None):
        while True:
            status, answer = self._send(method, path, body, token, cookie)
            if status in (200, 201):
                return answer
            assert status in (503, None), answer
            assert not self._is_abandoning, "the server never came back"

    def _send(self, method, path, body, token, cookie=None):
        headers = {"Content-Type": "application/json", "Idempotency-Key": "the same on each try"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        headers |= {"Cookie": cookie} if cookie else {}
        connection = HTTPConnection("127.0.0.1", random.choice(self.servers).port, timeout=60)
        try:
            connection.request(method, f"/api/tables{path}", body and json.dumps(body), headers)
            response = connection.getresponse()
            status, answer = response.status, json.loads(response.read())
        except (ConnectionError, HTTPException):
            status, answer = None, None
        finally:
            connection.close()
        if status in (None, 503):
            time.sleep(0.03)
        return status, answer


def kill_at_ends(db, kills, tables):
    """Rated games, on a server that dies as each one ends."""
    with Process(db, command=(sys.executable, "-m", "tests.server.doomed", "serve"), allowance=0) as server:
        with Crowd([server], tables, rated=True) as crowd:
            for left in reversed(range(kills)):
                assert server.child.wait(120) == -9
                server.command = server.command if left else [*COMMAND, "serve"]
                server.start()
        return crowd.audit(db)
