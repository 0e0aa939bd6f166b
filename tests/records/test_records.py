"""Records as people save and type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bluffhouse import records

TEXT = """\
format = 1
game = "all-in"
players = 2
names = ["North", "Đông 小明"]
moves = [
  "p1 dice 2", "p1 card 5", "p2 card 3", "roll 2 6", "p1 bet 2", "p2 fold",
  "p2 dice 1",
]

[rules]
rounds = 3
may_check = true
"""
RECORD = records.parse(TEXT.encode())


def cause(data):
    with pytest.raises(ValueError) as caught:
        records.parse(data.encode() if isinstance(data, str) else data)
    return str(caught.value)


def test_a_record_is_read_and_written_with_a_line_for_each_round():
    assert (RECORD.state.points, RECORD.names) == ((20, 18), ("North", "Đông 小明"))
    assert RECORD.text() == TEXT


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_unicode_encoding_and_line_ending_is_read(encoding, newline):
    assert records.parse(TEXT.replace("\n", newline).encode(encoding)) == RECORD


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("players = 2", "  PLAYERS　＝　２  # two of us"),
        ("players", '"Players"'),
        ("true", "True"),
        ("[rules]", "[ Rules ]"),
        ('"all-in"', "“All In”"),
        ('"p1 bet 2"', "‘P1  BET ２ ’"),
        ('"p1 bet 2",', '"p1: bet 2"，'),
        ("roll 2 6", "roll 6 2"),
        ("may_check = true\n", "may_check = true\n\x1a"),
    ],
)
def test_what_people_really_type_is_read(old, new):
    assert records.parse(TEXT.replace(old, new).encode()) == RECORD


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("p1 bet 2", "p1 bet 9", 'move 5 ("p1 bet 9"): The cap in round 1 is 2. Legal: check, bet 1, bet 2.'),
        ("p1 bet 2", "p2 bet 2", 'move 5 ("p2 bet 2"): That is out of turn. To move: Seat 1.'),
        ("p1 bet 2", "p3 bet 2", "There is no p3 in a game of 2."),
        ("p1 bet 2", "p0 bet 2", "There is no p0 in a game of 2."),
        ("p1 bet 2", "bet 2", 'A move starts with its seat, such as "p1"'),
        ("rounds = 3", "rounds = 1", 'move 7 ("p2 dice 1"): The game is over.'),
        ("players", "player", 'There is no key "player". Did you mean "players"?'),
        ("players = 2", 'players = 2\n"" = 1', 'There is no key "".'),
        ("rounds", "ronds", 'There is no house rule "ronds". Did you mean "rounds"?'),
        ("[rules]\n", "", 'The house rule "rounds" must stand below a line [rules].'),
        ("rounds = 3", "rounds = 3\nplayers = 2", 'The key "players" must stand above the line [rules].'),
        ("rounds = 3", 'rounds = "3"', 'rounds must be a whole number from 1 to 13, not "3".'),
        ("rounds = 3", 'rounds = 3\n"ROUNDS" = 4', "ROUNDS is given twice."),
        ("format = 1", "format = 2", "reads format 1, not 2"),
        ("format = 1", "", 'The key "format" is missing.'),
        ("players = 2", "players = 9", "players must be a whole number from 2 to 4, not 9."),
        ('"North", ', "", "one name for each of the 2 players. Found: 1."),
        ('"p2 fold"', "7", "moves must be a list of texts in quotes"),
        ('"all-in"', "all-in", "Line 2 (game = all-in) is not valid TOML"),
        ("rounds = 3", "rounds = " + "[" * 5000, "nested too deeply"),
        ("rounds = 3", "a." * 5000 + "a = 1", "nested too deeply"),
        ("rounds = 3", "rounds = " + "9" * 5000, "not valid TOML"),
    ],
    ids=lambda text: ascii(text[:16]),
)
def test_a_bad_record_gets_the_move_or_key_and_the_cause(old, new, reason):
    assert reason in cause(TEXT.replace(old, new))


def test_a_legacy_encoding_is_refused_rather_than_guessed():
    data = TEXT.replace("Đông ", "").encode("big5")
    assert cause(data) == "Line 4 is not UTF-8 or UTF-16 text. Save the file as UTF-8."


def test_a_file_over_1_mb_is_refused_and_one_of_1_mb_is_read():
    assert records.parse(TEXT.encode().ljust(1_000_000)) == RECORD
    assert "over 1 MB" in cause(TEXT.encode().ljust(1_000_001))


def test_a_name_cannot_command_a_terminal():
    assert records.parse(TEXT.replace("North", r"N\u001b[2J\u202e\n.").encode()).names[0] == "N [2J  ."


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.integers(0, len(TEXT)), st.integers(0, 12), st.text("\"'“[]{}=.,#\\\n 019p-é", max_size=4))
def test_a_damaged_record_is_read_or_refused_with_a_reason(start, length, patch):
    try:
        record = records.parse((TEXT[:start] + patch + TEXT[start + length :]).encode())
    except ValueError as error:
        assert error.reason.text() == str(error)
    else:
        assert records.parse(record.text().encode()) == record


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"lost\.toml: There is no such file"):
        records.read(tmp_path / "lost.toml")
    with pytest.raises(ValueError, match="That is a folder"):
        records.read(tmp_path)


def test_writing_makes_folders_follows_links_and_leaves_no_draft(tmp_path):
    target, link = tmp_path / "new" / "game.toml", tmp_path / "link.toml"
    link.symlink_to(target)
    records.write(link, RECORD)
    assert (link.is_symlink(), records.read(target)) == (True, RECORD)
    with pytest.raises(ValueError, match="That is a folder"):
        records.write(target.parent, RECORD)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["game.toml", "link.toml", "new"]
