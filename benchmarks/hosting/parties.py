"""Tables of four people, stored in the middle of their games, and the clients that play on at them."""

import asyncio
import json
import random
import re
import time
from functools import partial

from benchmarks.hosting.wire import Http, Socket, dial
from bluffhouse.server.storage import tables
from bluffhouse.server.storage.engine import connect
from bluffhouse.server.storage.tables import Change
from bluffhouse.server.tables import lobby, people, play
from bluffhouse.server.tables.loaded_table import Host

VERSION, TURN = re.compile(rb'"version":(\d+)'), re.compile(rb'"turn":(\d+)')
LEGAL = re.compile(rb'"legal_moves":(\[.*?\])')


def choose(legal):
    """At random, but without the all-ins that would end most games in two rounds."""
    return random.choice([move for move in legal[:3] if move != "all-in"] or legal)


def played(game, moves, rules=None, choose=choose):
    """A table and its tokens, after so many moves or at the end of its game."""
    loaded = lobby.new_table(game, ["open"] * 4, rules or {}, Host(time.time))
    tokens = [people.join(loaded, name, loaded.table.invite, None, False) for name in "NESW"]
    while len(loaded.unsaved_moves) < moves and (owing := loaded.players_to_move()):
        legal = loaded.state.legal_moves(loaded.table.seat_of(owing[0].id))
        play.move(loaded, owing[0], choose(legal), loaded.table.turn)
    return loaded, tokens


def mixed(count):
    """Both games, at every stage."""
    return [played(("all-in", "gambler")[n % 2], random.randrange(100)) for n in range(count)]


def store(db, loaded_tables):
    engine = connect(db)
    with engine.begin() as connection:
        for start in range(0, len(loaded_tables), 200):
            tables.save(connection, [Change(None, each) for each in loaded_tables[start : start + 200]], "")
    engine.dispose()


class Party:
    def __init__(self, table_id, tokens):
        self.path, self.tokens = f"/api/tables/{table_id}", tokens
        self.frames, self.versions, self.changed = [b""] * 4, [-1] * 4, asyncio.Event()

    async def connect(self, *ports):
        """With several servers, the seats are spread over them."""
        self.http, self.sockets = await dial(Http, random.choice(ports)), []
        for who, token in enumerate(self.tokens):
            hello, hear = json.dumps({"token": token}).encode(), partial(self._hear, who)
            self.sockets.append(await dial(Socket, ports[who % len(ports)], f"{self.path}/live", hello, hear))
        await self._all_have(0)

    async def prepare(self):
        """A game that is over is followed by another."""
        if b'"status":"over"' in self.frames[0]:
            for token in self.tokens:
                await self._act("PATCH", "/me", {"ready": True}, token)

    async def move(self, choose=choose):
        """Returns when the move is acknowledged, and all four sockets have it."""
        choices = ((who, LEGAL.search(frame)[1]) for who, frame in enumerate(self.frames))
        who, legal = next(choice for choice in choices if choice[1] != b"[]")
        body = {"move": choose(json.loads(legal)), "turn": int(TURN.search(self.frames[who])[1])}
        await self._act("POST", "/moves", body, self.tokens[who])

    def close(self):
        for connection in (self.http, *self.sockets):
            connection.transport.close()

    async def _act(self, method, path, body, token):
        answer = await self.http.ask(method, self.path + path, body, token)
        await self._all_have(int(VERSION.search(answer)[1]))

    async def _all_have(self, version):
        while min(self.versions) < version:
            self.changed.clear()
            await self.changed.wait()

    def _hear(self, who, frame):
        if frame.startswith(b'{"type":"table"'):
            self.frames[who], self.versions[who] = frame, int(VERSION.search(frame)[1])
            self.changed.set()
