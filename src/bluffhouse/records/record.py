"""A game as its rules and its list of moves."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import pairwise
from typing import Any, NamedTuple, Self

import tomli_w

from bluffhouse.core import CHANCE, Game, Played, Refusal, State, games, message, unknown
from bluffhouse.core.errors import printable, quoted
from bluffhouse.core.moves import tidy
from bluffhouse.core.settings import is_whole, shown, table, whole_number
from bluffhouse.records.files import AnyPath, named, parse_toml, read_bytes, write_text

FORMAT = 1
KEYS = ("format", "game", "players", "names", "bots", "position", "moves", "rules")
# A record without `bots` says it in the name alone. These are all the bots that such a record can have.
BOT_IN_NAME = re.compile(r"(.*) \((random|casual|sharp|expert|bluffer|mule|hunter|\S+:\w+)\)")


class Identity(NamedTuple):
    name: str
    bot: str | None = None


@dataclass(frozen=True)
class Record:
    game: Game
    moves: tuple[Played, ...]
    names: tuple[str, ...] = ()
    bots: tuple[str, ...] = ()  # By seat. Empty for a person.
    position: str | None = None  # Where the moves begin, unless at the usual start.

    @classmethod
    def of(cls, state: State) -> Self:
        return cls(state.game, state.history, position=state.origin)

    def among(self, players: Sequence[Identity]) -> Self:
        """A bot's name also tells a reader what it is: `Fox (casual)`."""
        names = tuple(f"{name} ({bot})" if bot else name for name, bot in players)
        is_needed = any(bot or BOT_IN_NAME.fullmatch(name) for name, bot in players)
        return replace(self, names=names, bots=tuple(bot or "" for _, bot in players) if is_needed else ())

    @property
    def players(self) -> list[Identity]:
        names = self.names or ("",) * self.game.players
        if self.bots:
            return [
                Identity(name.removesuffix(f" ({bot})"), bot or None)
                for name, bot in zip(names, self.bots, strict=True)
            ]
        return [
            Identity(*old.groups()) if (old := BOT_IN_NAME.fullmatch(name)) else Identity(name)
            for name in names
        ]

    @property
    def start(self) -> State:
        return self.game.start_at(self.position)

    def states(self) -> Iterator[State]:
        """The start, and the state after each move."""
        yield (state := self.start)
        for seat, move in self.moves:
            yield (state := state.play(seat, move))

    @property
    def state(self) -> State:
        """The state after the last move."""
        state = self.start
        for seat, move in self.moves:
            state = state.play(seat, move)
        return state

    def text(self) -> str:
        """The TOML, with a line for each round."""
        head = tomli_w.dumps({"format": FORMAT, "game": self.game.name, "players": self.game.players})
        for key, texts in (("names", self.names), ("bots", self.bots)):
            if items := [tomli_w.dumps({"n": text}).removeprefix("n = ").rstrip("\n") for text in texts]:
                head += f"{key} = [{', '.join(items)}]\n"
        if self.position is not None:
            head += tomli_w.dumps({"position": self.position})
        cuts = sorted({len(self.moves), *(state.settled for state in self.states())})
        rounds = (" ".join(f'"{played}",' for played in self.moves[a:b]) for a, b in pairwise(cuts))
        moves = "moves = [\n" + "".join(f"  {line}\n" for line in rounds) + "]\n"
        rules = self.game.house_rules
        return head + moves + ("\n" + tomli_w.dumps({"rules": rules}) if rules else "")


def read(path: AnyPath) -> Record:
    with named(path):
        return parse(read_bytes(path))


def write(path: AnyPath, record: Record) -> None:
    write_text(path, record.text())


def parse(data: bytes) -> Record:
    document = parse_toml(data)
    check_format(document)
    for key in document:
        if key not in KEYS:
            is_rule = key in rule_owners()
            raise Refusal(message("record.bare-rule", key=key)) if is_rule else unknown("key", key, KEYS)
    rules = table("rules", document.get("rules", {}))
    for key in KEYS:
        if key in rules:
            raise Refusal(message("record.misplaced", key=key))
        if key not in document and key not in ("names", "bots", "position", "rules"):
            raise Refusal(message("record.missing", key=key))
    game = games.configure(document["game"], document["players"], rules)
    names, bots = (_by_seat(document, key, game.players) for key in ("names", "bots"))
    state, moves = game.start_at(document.get("position")), []
    for index, line in enumerate(_texts("moves", document["moves"]), 1):
        try:
            played = _played(state, line)
        except Refusal as error:
            raise Refusal(
                message("record.move", index=index, move=quoted(line), cause=error.reason)
            ) from None
        state = state.play(*played)
        moves.append(played)
    return Record(game, tuple(moves), names, bots, state.origin)


def rule_owners() -> dict[str, str]:
    """The game of each house rule. Ours prevail, so that no package changes what a file means."""
    kinds = map(games.find, sorted(games.names(), key=games.is_ours))
    return {rule.name: kind.name for kind in kinds for rule in fields(kind.rules_type)}


def check_format(document: dict[str, Any]) -> None:
    version = document.get("format", FORMAT)
    if is_whole(version) and version != FORMAT:
        raise Refusal(message("record.format", value=shown(version), format=FORMAT))
    whole_number("format", version, 1, FORMAT)


def _by_seat(document: dict[str, Any], key: str, players: int) -> tuple[str, ...]:
    texts = tuple(printable(text).strip() for text in _texts(key, document.get(key, [])))
    if key in document and len(texts) != players:
        raise Refusal(message(f"record.{key}", names=len(texts), players=players))
    return texts


def _texts(key: str, value: object) -> list[str]:
    if not isinstance(value, list):
        raise Refusal(message("record.texts", key=key, value=shown(value)))
    for item in value:
        if not isinstance(item, str):
            raise Refusal(message("record.texts", key=key, value=shown(item)))
    return value


def _played(state: State, line: str) -> Played:
    if match := re.fullmatch(r"p ?([0-9]{1,3})(?![0-9])[ :]*(.*)", tidy(line)):
        seat, typed = int(match[1]) - 1, match[2]
        if seat not in state.game.seats:
            raise Refusal(message("record.seat", number=seat + 1, players=state.game.players))
    elif state.is_over or CHANCE in state.to_move:
        seat, typed = CHANCE, line
    else:
        raise Refusal(message("record.no-seat", seats=state.to_move, number=state.to_move[0] + 1))
    return Played(seat, state.understand(seat, typed))
