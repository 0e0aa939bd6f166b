import shutil
import signal
import sys
from contextlib import suppress
from subprocess import TimeoutExpired

import pytest

import bluffhouse
from bluffhouse import records
from tests.cli.commands import call, run, start
from tests.games.notation import then

# A refused line is only asked again, so this gets through any game.
ANYTHING = "".join(f"{n}\n" for n in range(14)) + "call\nall-in\npass\n"
DRAFT = "p1 draft 1, p2 draft 1, p3 draft 2, p3 draft 3, p2 draft 2, p1 draft 2,"


def saved(folder):
    return sorted((folder / "home").rglob("*.toml"))


def wait_for_prompt(process):
    shown = ""
    while not shown.endswith("\n> "):
        shown += (char := process.stdout.read(1))
        assert char, process.stderr.read()


def record_of(folder, moves, **rules):
    state = then(bluffhouse.load("gambler", **rules).start(), DRAFT + moves)
    records.write(folder / "game.toml", records.Record(state.game, state.history))
    return len(state.history)


@pytest.mark.parametrize("game", ["all-in", "gambler"])
def test_a_whole_game_is_played_and_saved_in_the_data_folder(tmp_path, game):
    options = ("--players", 4, "--seed", 4, "--name", "小明", "--seat", 2)
    done = call(tmp_path, "play", game, *options, typed=ANYTHING * 200)
    [path] = saved(tmp_path)
    record = records.read(path)
    assert (done.returncode, record.state.is_over) == (0, True)
    assert record.names == ("Fox (casual)", "小明", "Owl (casual)", "Crow (casual)")
    assert f"bluffhouse replay {path}" in done.stdout
    assert ': "I played ' in done.stdout
    assert call(tmp_path, "play", path).stdout.endswith((" won the game.\n", " shared the win.\n"))


def test_a_seed_repeats_the_game_and_each_game_gets_its_own_file(tmp_path):
    for command, seed in ((call, 1), (run, 1), (call, 2)):  # Also in another process, which hashes otherwise.
        command(tmp_path, "play", "all-in", "--seed", seed, typed=ANYTHING * 3)
    first, second, third = (path.read_text() for path in saved(tmp_path))
    assert first == second != third


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_no_move_is_lost_to_ctrl_c_or_a_crash(tmp_path, stop, status):
    # A process that is run in the background passes on its deafness to Ctrl-C.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    with start(tmp_path, "play", "all-in", "--save", "my game.toml") as process:
        signal.signal(signal.SIGINT, inherited)
        wait_for_prompt(process)
        print("dice 3", file=process.stdin, flush=True)
        wait_for_prompt(process)
        while process.poll() is None:  # Python overlooks a signal that comes just as it starts to read.
            process.send_signal(getattr(signal, stop))
            with suppress(TimeoutExpired):
                process.wait(timeout=2)
        assert (process.returncode, process.stderr.read()) == (status, "")
        assert (f"bluffhouse play '{tmp_path}/my game.toml'" in process.stdout.read()) == (stop == "SIGINT")
    assert [move.verb for _, move in records.read(tmp_path / "my game.toml").moves] == ["dice", "card"]


def test_a_game_resumes_in_its_file_with_the_same_seat_and_bots(tmp_path):
    options = ("--bot", "Random,casual", "--seat", 3, "--name", "Me (random)", "--save", "game.toml")
    call(tmp_path, "play", "gambler", *options, typed="1\nquit\n2\n")
    before = records.read(tmp_path / "game.toml")
    out = call(tmp_path, "play", "game.toml", typed="2\n").stdout
    after = records.read(tmp_path / "game.toml")
    assert "You have seat 3, and play against Fox (Random), Owl (Casual)." in out
    assert (len(before.moves), after.moves[:4]) == (3, (*before.moves, (2, "draft 2")))
    assert (after.names, saved(tmp_path)) == (before.names, [])


def test_a_record_typed_by_hand_is_resumed_into_a_new_file(tmp_path):
    text = '# At the club\nformat = 1\ngame = "all-in"\nplayers = 2\nmoves = ["p1 dice 1"]\n'
    (tmp_path / "club.toml").write_text(text)
    call(tmp_path, "play", "club.toml", typed="card 6\n")
    assert (tmp_path / "club.toml").read_text() == text
    assert (0, "card 6") in records.read(*saved(tmp_path)).moves


def test_a_game_that_cannot_be_saved_goes_on_and_is_printed_at_the_end(tmp_path):
    with start(tmp_path, "play", "all-in", "--save", "stick/game.toml") as process:
        wait_for_prompt(process)
        shutil.rmtree(tmp_path / "stick")
        (tmp_path / "stick").touch()
        out, err = process.communicate("dice 3\ncard 13\n")
    assert (process.returncode, "could not be saved" in err) == (1, True)
    assert (0, "card 13") in records.parse(out[out.index("format = 1") :].encode()).moves


def test_a_game_starts_though_the_data_folder_cannot_be_written(tmp_path):
    (tmp_path / "home").touch()
    done = call(tmp_path, "play", "all-in", typed="dice 3\ncard 13\n")
    assert "could not be saved" in done.stderr
    assert (0, "card 13") in records.parse(done.stdout[done.stdout.index("format = 1") :].encode()).moves


def test_help_rules_and_an_illegal_move_change_nothing(tmp_path):
    (tmp_path / "house.toml").write_text("players = 3\nrounds = 2")
    out = call(tmp_path, "play", "all-in", "--rules", "house.toml", typed="help\nRULES\n\ndice 4\n").stdout
    assert "All In for 3 players\nHouse rules: rounds = 2." in out
    assert "Lay that card face down." in out
    assert "[Ruling] Nobody gets what is left in the pot." in " ".join(out.split())
    assert "The leader chooses one, two or three dice. Legal: dice 1, dice 2, dice 3." in out
    assert records.read(*saved(tmp_path)).moves == ()


def test_a_forced_move_is_played_for_the_player(tmp_path):
    moves = (
        "p1 fate 0, p2 fate 0, p3 fate 0, p1 nudge -1, p1 pass, p2 fate 0, p1 fate 0, p3 fate 0, p2 nudge 0,"
        "p2 pass, p3 fate 0, p1 fate 0, p2 fate 0, p3 nudge 0, p3 pass, p1 fate 0, p2 fate 0, p3 fate 0"
    )
    count = record_of(tmp_path, moves)
    assert "played for you: nudge 0" in call(tmp_path, "play", "game.toml").stdout
    assert records.read(tmp_path / "game.toml").moves[count] == (0, "nudge 0")


@pytest.mark.parametrize(("answer", "made"), [("flip 4", "flip 4"), ("pass", "pass")])
def test_the_4_is_flipped_only_after_a_warning(tmp_path, answer, made):
    moves = (
        "p1 fate 0, p2 fate 0, p3 fate 0, p1 nudge 0, p1 buy 4, p2 fate 0, p1 fate 0, p3 fate 0, p2 nudge 0,"
        "p2 pass, p3 fate 0, p1 fate 0, p2 fate 0, p3 nudge 0, p3 pass,"
        "p1 fate 0, p2 fate 0, p3 fate 0, p1 nudge 0"
    )
    count = record_of(tmp_path, moves, cards={4: {"cost": 0}})
    assert "never turns back" in call(tmp_path, "play", "game.toml", typed=f"flip 4\n{answer}\n").stdout
    assert records.read(tmp_path / "game.toml").moves[count] == (0, made)


def test_the_language_follows_the_locale(tmp_path):
    out = run(tmp_path, "play", "all-in", typed="rules\n", BLUFFHOUSE_LANG="", LC_ALL="vi_VN.UTF-8").stdout
    assert "Vòng 1" in out
    assert "[Quy ước]" in " ".join(out.split())


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["gamblr"], 'Did you mean "gambler"?'),
        (["lost.toml"], "lost.toml: There is no such file."),
        (["all-in", "--bot", "casul"], 'Did you mean "casual"?'),
        (["all-in", "--players", 4, "--bot", "casual,random"], "one for each of the 3. Found: 2."),
        (["all-in", "--seat", 3], "--seat must be a whole number from 1 to 2, not 3."),
        (["all-in", "--rules", "notes.txt"], "notes.txt: Line 1 (dear diary) is not valid TOML"),
        (["all-in", "--save", "notes.txt"], "notes.txt: That file exists already"),
        (["notes.txt", "--players", 3], "leave out --players and --rules"),
    ],
)
def test_a_bad_request_gets_its_cause_and_touches_no_file(tmp_path, arguments, reason):
    (tmp_path / "notes.txt").write_text("dear diary")
    done = call(tmp_path, "play", *arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert reason in done.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("notes.txt", "dear diary")]
