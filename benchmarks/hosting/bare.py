"""The baseline of `cost.py`: a FastAPI route that makes one durable commit, and does nothing else."""

import os
import sqlite3

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel

from bluffhouse.server.network.listening import listen

app = FastAPI()
db = sqlite3.connect(os.environ["BLUFFHOUSE_DB"], check_same_thread=False)
db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (turn, move)")


class Move(BaseModel):
    move: str
    turn: int


def commit(body):
    with db:
        db.execute("INSERT INTO moves VALUES (?, ?)", (body.turn, body.move))
    return {"ok": True}


@app.post("/blocking")
async def blocking(body: Move):
    """The least that can be done. Every other client waits for the disk too."""
    return commit(body)


@app.post("/threaded")
def threaded(body: Move):
    """As FastAPI's manual has it for a blocking driver."""
    return commit(body)


if __name__ == "__main__":
    listener = listen("127.0.0.1", 0)
    print(f"127.0.0.1:{listener.getsockname()[1]}", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_keep_alive=600)).run([listener])
