"""`bluffhouse serve`, `backup` and `restore`, as a host runs them."""

import json
import signal
import socket
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from bluffhouse.server.storage.engine import connect
from tests.live import eventually, next_frame
from tests.server.postgres import free_port, on_postgres
from tests.server.process import COMMAND, environment, run


def test_a_bare_bluffhouse_serves_by_its_environment_and_ctrl_c_keeps_the_game(spawn, serve, tmp_path):
    (rules := tmp_path / "rules.toml").write_text("points = 25")
    server = spawn(command=COMMAND, rules=rules, public_url="https://club.test/games")
    table = server.table()
    table.play("p1 dice 2")
    with table.socket(0) as line:
        assert next_frame(line)["points"] == [24, 24]
        assert server.stop(signal.SIGINT) == 0
        with pytest.raises(ConnectionClosed) as closed:
            next_frame(line)
    assert closed.value.rcvd.code == 1012
    assert "https://club.test/games/" in "".join(server.said)
    assert [json.loads(line)["event"] for line in server.logged] == ["Started.", "Stopped."]
    assert table.through(serve()).get()["view"]["dice"] == 2
    assert stat.S_IMODE(Path(server.db).stat().st_mode) == 0o600


def test_the_terminal_says_where_to_play_where_the_data_is_and_how_to_stop(spawn, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    server = spawn("--db", "我的 games.db")
    play, data, stop = eventually(lambda: len(server.said) >= 3 and server.said[:3])
    assert play.endswith(f" {server.url}/\n")
    assert data.endswith(f" {tmp_path / '我的 games.db'}\n")
    assert (tmp_path / "我的 games.db").is_file()
    assert "Ctrl-C" in stop
    assert "no saved games" in data  # So a host who has mistyped the path is told.
    again = spawn("--db", "我的 games.db")
    assert "no saved games" not in eventually(lambda: again.said[1:])[0]


def test_a_request_that_is_under_way_is_answered_before_the_server_stops(spawn):
    server, body = spawn(), b'{"game": "all-in", "seats": ["open", "open"]}'
    head = f"Host: x\r\nContent-Type: application/json\r\nContent-Length: {len(body)}\r\nExpect: 100-continue"

    def is_refusing():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", server.port))

    with socket.create_connection(("127.0.0.1", server.port), 30) as line:
        line.sendall(f"POST /api/tables HTTP/1.1\r\n{head}\r\n\r\n".encode())
        assert b"100" in line.recv(4096)
        server.child.terminate()
        eventually(is_refusing)
        line.sendall(body)
        assert b"201 Created" in line.recv(4096)
    assert server.child.wait(60) == 0


@on_postgres
def test_logs_and_metrics_hold_no_secret_even_when_the_database_refuses(spawn, db):
    server = spawn("--db", db.replace("postgres@", "postgres:hunter2@"), public_url="https://club.test/")
    table = server.table(wait=True, names=["Nightjar", "South"])
    table.ready(0, 1)
    table.play("p1 dice 2")
    code = table.send("POST", "/handovers", 0).json()["code"]
    engine = connect(db)
    with engine.begin() as connection:  # Its refusal quotes the whole row.
        connection.exec_driver_sql("ALTER TABLE moves ADD CHECK (move NOT IN ('card 11'))")
    engine.dispose()
    with table.socket(0) as line:
        next_frame(line)
        assert table.move(0, "card 11").status_code == 503
        metrics = server.http.get("/metrics").text
    assert server.stop(signal.SIGTERM) == 0
    for sample in ("moves_total 1.0", "sockets 1.0", 'count{route="make_move",status="503"} 1.0'):
        assert sample in metrics
    assert "check constraint" in next(filter(None, (json.loads(line).get("cause") for line in server.logged)))
    output = "".join([*server.said, *server.logged, metrics])
    secrets = [*table.tokens, table.invite, table.id, code, "card 11", "Nightjar", "hunter2"]
    assert [secret for secret in secrets if secret in output] == []


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--port", "{taken}", "is taken"),
        ("--db", "{folder}", "unable to open"),
        ("--db", "{folder}/notes.txt", "notes.txt: file is not a database"),
        ("--db", "mysql://club:hunter2@127.0.0.1/games", "must be the path"),
        ("--db", "postgresql://club:hunter2@127.0.0.1:{closed}/games", "refused"),
        ("--rules", "{folder}/notes.txt", "notes.txt: Line 1"),
        ("--public-url", "club.test", "must be an address like"),
        ("--proxy", "nginx", "must be an IP address"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_the_cause(db, tmp_path, flag, value, cause):
    (notes := tmp_path / "notes.txt").write_text("not a database " * 20)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        value = value.format(taken=taken.getsockname()[1], closed=free_port(), folder=tmp_path)
        ran = run("serve", flag, value, db=db, port=0)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (1, 1), ran.stderr
    assert cause in ran.stderr
    assert "hunter2" not in ran.stderr
    assert notes.read_text() == "not a database " * 20


def test_a_missing_extra_says_what_to_install():
    script = "import sys; sys.modules['psycopg'] = None; from bluffhouse.cli import main; main()"
    env = environment(db="postgresql://127.0.0.1:1/games", port=0)
    ran = subprocess.run([sys.executable, "-c", script, "serve"], env=env, capture_output=True, text=True)
    assert ran.stderr.endswith('pip install ".[postgres]"\n')
    assert ran.stderr.count("\n") == 1


def test_backup_and_restore_move_a_live_sqlite_server_to_postgresql(serve, db, postgres, tmp_path):
    table, backup, target = serve().table(), tmp_path / "monday.db", postgres.new_database()
    table.play("p1 dice 1, p2 card 3")
    assert run("backup", backup, db=db).stdout == f"Saved 1 table to {backup}.\n"
    assert run("restore", backup, "--db", target).stdout == "Restored 1 table into postgresql://….\n"
    assert table.through(serve(db=target)).get(1) == table.get(1)
