"""House rules in a file of their own: bare keys, or a `[rules]` table as in a record."""

from difflib import get_close_matches

from bluffhouse.core import Game, Refusal, games, message, unknown
from bluffhouse.core.errors import quoted
from bluffhouse.core.settings import table
from bluffhouse.records.files import AnyPath, named, parse_toml, read_bytes
from bluffhouse.records.record import KEYS, check_format, rule_owners


def read_rules(path: AnyPath, game: str | None = None, players: int | None = None) -> Game:
    """Read a file of house rules, and return the game under them. `parse_rules` has the details."""
    with named(path):
        return parse_rules(read_bytes(path), game, players)


def parse_rules(data: bytes, game: str | None = None, players: int | None = None) -> Game:
    """Return the game under the house rules in a file's bytes.

    If `game` or `players` is not given, the file's own tell, or else the game that its first rule belongs to.
    """
    document = parse_toml(data)
    if not document:  # More likely a failed save than a wish for the defaults.
        raise Refusal(message("rules.empty"))
    check_format(document)
    rules = {key: value for key, value in document.items() if key not in KEYS}
    for key in rules:  # A slip such as `player` is no attempt at a house rule.
        if get_close_matches(quoted(key), KEYS, cutoff=0.75):
            raise unknown("key", key, KEYS)
    for key, value in table("rules", document.get("rules", {})).items():
        if key in rules:
            raise Refusal(message("error.twice", key=key))
        rules[key] = value
    stated = games.find(document.get("game", game) or _game_with(rules)).name
    if game and stated != games.find(game).name:
        raise Refusal(message("rules.other-game", stated=stated, game=game))
    return games.configure(stated, document.get("players") if players is None else players, rules)


def _game_with(rules: dict[str, object]) -> str:
    """Return the name of the game that the first of these house rules belongs to."""
    owners = rule_owners()
    if not rules:
        raise Refusal(message("rules.empty"))
    key = next(iter(rules))
    if key not in owners:
        raise unknown("rule", key, owners)
    return owners[key]
