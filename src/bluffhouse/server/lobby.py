"""What happens at a table between games: people arrive, take seats and agree what to play."""

import hmac
import secrets
import time
from collections.abc import Sequence
from itertools import count
from typing import Any

from bluffhouse import bots, games
from bluffhouse.bots.labels import NICKNAMES
from bluffhouse.core import Refusal, message, unknown
from bluffhouse.server import play
from bluffhouse.server.denied import Denied
from bluffhouse.server.table import Player, Sitting, Table, digest

OPEN = "open"
MAX_PEOPLE = 16
MAX_DEVICES = 8
HANDOVER_SECONDS = 600


def new_table(game: str, seats: Sequence[str], rules: dict[str, Any], **settings: Any) -> Sitting:
    state = games.configure(game, len(seats), rules).start()
    table_id, invite, salt = (secrets.token_urlsafe(size) for size in (12, 9, 24))
    sitting = Sitting(Table(table_id, invite, salt, game, rules, seats=(), **settings), state)
    arrange(sitting, seats=seats)
    return sitting


def arrange(
    sitting: Sitting,
    game: str | None = None,
    rules: dict[str, Any] | None = None,
    seats: Sequence[str | int] | None = None,
    leader: int | str | None = None,
) -> None:
    """Change what the next game will be. A person who loses their seat stays, and keeps their score."""
    table = sitting.table
    if table.status == "playing":
        raise Denied(409, "playing")
    agreed = sitting.state.game
    if game is not None and games.find(game).name != agreed.name:
        table.game, table.rules = game, {}
    if rules is not None:
        table.rules = rules
    if seats is not None:
        _seat(table, seats)
    if leader == "lots" or (isinstance(leader, int) and leader < len(table.seats)):
        table.leader = "lots" if isinstance(leader, str) else leader
    elif leader is not None:
        raise Refusal(message("denied.leader"))
    elif table.leader not in ("lots", *range(len(table.seats))):
        table.leader = 0
    sitting.state = (chosen := table.next_game()).start()
    table.status, table.game, table.rules = "waiting", chosen.name, chosen.house_rules
    if (chosen.name, chosen.house_rules) != (agreed.name, agreed.house_rules):
        _ask_again(table)
    start_if_ready(sitting)


def _ask_again(table: Table) -> None:
    """Everyone was ready for something else."""
    for player in table.players:
        table.update(player, ready=False)


def choose_hints(table: Table, player: Player, hints: bool) -> None:
    """Among people, hints are chosen between games, and the others agree by being ready all the same."""
    if hints and not player.hints:
        is_alone = all(other.bot or other.id == player.id for other in table.seated())
        if table.status == "playing" and not is_alone:
            raise Denied(403, "no-hints")
        _ask_again(table)
    table.update(player, hints=hints)


def _seat(table: Table, wishes: Sequence[str | int]) -> None:
    kept = [wish for wish in wishes if isinstance(wish, int)]
    if len(set(kept)) < len(kept) or not set(kept) <= {player.id for player in table.players}:
        raise Refusal(message("denied.seats"))
    table.players = tuple(player for player in table.players if not player.bot or player.id in kept)

    def sitter(wish: str | int) -> int | None:
        if isinstance(wish, int):
            return wish
        if wish == OPEN:
            return None
        if wish not in bots.names():
            raise unknown("bot", wish, [OPEN, *bots.names()])
        taken = {player.name for player in table.players}
        return _admit(table, next((n for n in NICKNAMES if n not in taken), NICKNAMES[0]), bot=wish).id

    table.seats = tuple(map(sitter, wishes))


def _admit(table: Table, name: str, **details: Any) -> Player:
    """No name is ever refused as taken: a second North is North 2."""
    taken = {player.name for player in table.players}
    name = next(n for n in (f"{name} {i}" if i > 1 else name for i in count(1)) if n not in taken)
    table.players += (player := Player(table.joined, name, **details),)
    table.joined += 1
    return player


def join(sitting: Sitting, name: str, invite: str, key: str | None, stand_by: bool) -> str:
    """Sit down, and get a token. A retry with the same key derives the same token, which is never stored."""
    table = sitting.table
    if not hmac.compare_digest(digest(invite), digest(table.invite)):
        raise Denied(403, "invite")
    seed = digest(f"{key or secrets.token_hex()}\0{name}")
    token = hmac.new(table.salt.encode(), seed.encode(), "sha256").hexdigest()
    if any(digest(token) in player.tokens for player in table.players):
        return token
    if (None not in table.seats and not stand_by) or sum(not p.bot for p in table.players) >= MAX_PEOPLE:
        raise Denied(409, "full")
    player = _admit(table, name, tokens=(digest(token),))
    if None in table.seats:
        seat = table.seats.index(None)
        table.seats = (*table.seats[:seat], player.id, *table.seats[seat + 1 :])
        start_if_ready(sitting)
    return token


def dismiss(table: Table, player_id: int) -> None:
    """Someone without a seat leaves the table, with their words."""
    if player_id in table.seats:
        raise Denied(409, "seated")
    table.players = tuple(player for player in table.players if player.id != player_id)
    table.talk = tuple(remark for remark in table.talk if remark.player != player_id)


def get_ready(sitting: Sitting, player: Player, ready: bool) -> None:
    if sitting.table.status != "playing":  # A second tap must not count for the game after.
        sitting.table.update(player, ready=ready)
        start_if_ready(sitting)


def start_if_ready(sitting: Sitting) -> None:
    table = sitting.table
    people = [player for player in table.seated() if not player.bot]
    all_ready = bool(people) and all(person.ready for person in people)
    if None not in table.seats and (all_ready or not (table.wait or table.games)):
        play.start(sitting)


def offer_handover(table: Table, player: Player) -> str:
    """A code that another device trades for a token, so that no token ever travels in a link."""
    code = secrets.token_urlsafe(16)
    table.update(player, handover=(digest(code), time.time() + HANDOVER_SECONDS))
    return code


def accept_handover(table: Table, code: str) -> str:
    for player in table.players:
        if player.handover and player.handover[0] == digest(code) and time.time() < player.handover[1]:
            token = secrets.token_hex()
            table.update(player, handover=None, tokens=(*player.tokens, digest(token))[-MAX_DEVICES:])
            return token
    raise Denied(403, "handover")
