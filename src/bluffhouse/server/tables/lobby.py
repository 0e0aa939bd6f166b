"""What happens at a table between games: people arrive, take seats and agree what to play."""

import hmac
import secrets
import string
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bluffhouse import bots
from bluffhouse.bots import NICKNAMES
from bluffhouse.core import Refusal, games, message, unknown
from bluffhouse.core.names import unlike
from bluffhouse.server.tables import play
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.table import COLOURS, PORTRAITS, LoadedTable, Player, Table, digest

OPEN = "open"
MAX_PEOPLE = 16


def link_secret(length: int) -> str:
    """Letters and digits only: chat programs cut other signs off a link. The page knows each length."""
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(length))


def new_table(
    game: str, seats: Sequence[str], rules: dict[str, object], now: Callable[[], float], **settings: Any
) -> LoadedTable:
    state = games.configure(game, len(seats), rules).start()
    table_id, invite, salt = map(link_secret, (16, 12, 32))
    loaded = LoadedTable(Table(table_id, invite, salt, game, rules, seats=(), **settings), state, now)
    arrange(loaded, seats=seats)
    return loaded


def arrange(
    loaded: LoadedTable,
    game: str | None = None,
    rules: dict[str, object] | None = None,
    seats: Sequence[str | int] | None = None,
    leader: int | str | None = None,
) -> None:
    """Change what the next game will be. Whoever loses their seat stays, and keeps their score."""
    table = loaded.table
    if table.status == "playing":
        raise Denied(409, "playing")
    agreed = loaded.state.game
    if game is not None and games.find(game).name != agreed.name:
        table.game, table.rules = game, {}
    if rules is not None:
        table.rules = rules
    if seats is not None:
        before = table.seats
        _seat(table, seats)
        if any(player.hints and player.id not in before for player in table.seated()):
            _ask_again(table)
    if leader == "lots" or (isinstance(leader, int) and leader < len(table.seats)):
        table.leader = "lots" if isinstance(leader, str) else leader
    elif leader is not None:
        raise Refusal(message("denied.leader"))
    elif table.leader not in ("lots", *range(len(table.seats))):
        table.leader = 0
    loaded.begin((chosen := table.next_game()).start())
    table.status, table.game, table.rules = "waiting", chosen.name, chosen.house_rules
    if (chosen.name, chosen.house_rules) != (agreed.name, agreed.house_rules):
        _ask_again(table)
    start_if_ready(loaded)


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
    table.check_rated()


def _seat(table: Table, wishes: Sequence[str | int]) -> None:
    kept = [wish for wish in wishes if isinstance(wish, int)]
    if len(set(kept)) < len(kept) or not set(kept) <= {player.id for player in table.players}:
        raise Refusal(message("denied.seats"))
    remembered = {*kept, *(remark.player for remark in table.talk)}
    table.players = tuple(p for p in table.players if not p.bot or p.wins or p.id in remembered)

    def sitter(wish: str | int) -> int | None:
        if isinstance(wish, int):
            return wish
        if wish == OPEN:
            return None
        if wish not in bots.names():
            raise unknown("bot", wish, [OPEN, *bots.names()])
        taken = {player.name for player in table.players}
        nickname = next((name for name in NICKNAMES if name not in taken), NICKNAMES[0])
        returning = next((p for p in table.players if p.bot == wish and p.id not in kept), None)
        kept.append((returning or _admit(table, nickname, bot=wish)).id)
        return kept[-1]

    table.seats = tuple(map(sitter, wishes))


def _admit(table: Table, name: str, device: int | None = None, **details: Any) -> Player:
    colours = [player.colour for player in (*table.players, *table.dismissed)]
    player = Player(
        table.joined,
        unlike(name, (other.name for other in table.players)),
        colour=min(range(COLOURS), key=colours.count),
        device=table.joined if device is None else device,
        **details,
    )
    table.players += (player,)
    table.joined += 1
    return player


def _check_invite(table: Table, invite: str) -> None:
    """An older table's invite may end in signs that a chat program has cut off."""
    if not hmac.compare_digest(digest(invite.rstrip("-_")), digest(table.invite.rstrip("-_"))):
        raise Denied(403, "invite")


def _check_room(table: Table) -> None:
    if sum(not player.bot for player in table.players) >= MAX_PEOPLE:
        raise Denied(409, "full")


def join(
    loaded: LoadedTable,
    name: str,
    invite: str,
    key: str | None,
    stand_by: bool,
    beside: Sequence[str] = (),
    portrait: str | None = None,
) -> str:
    """Sit down, and get a token. `beside` has the tokens of those who share the device."""
    table = loaded.table
    _check_invite(table, invite)
    if table.player_with(token := table.new_token(key, name)):
        return token
    _check_room(table)
    if None not in table.seats and not stand_by:
        raise Denied(409, "full")
    neighbour = table.player_with(*beside)
    player = _admit(table, name, neighbour.device if neighbour else None, tokens=(digest(token),))
    present(table, player, None, portrait or player.portrait)
    if None in table.seats:
        seat = table.seats.index(None)
        table.seats = (*table.seats[:seat], player.id, *table.seats[seat + 1 :])
        start_if_ready(loaded)
    return token


def present(table: Table, player: Player, name: str | None, portrait: str | None) -> None:
    """Set a person's name or portrait. One that somebody else has gives way to a free one."""
    others = [other for other in table.players if other.id != player.id]
    if name is not None:
        table.update(player, name=unlike(name, (other.name for other in others)))
    if portrait is not None:
        if portrait not in PORTRAITS:
            raise unknown("portrait", portrait, PORTRAITS)
        taken = [other.portrait for other in others if not other.bot]
        table.update(player, portrait=min(portrait, *PORTRAITS, key=taken.count))


def dismiss(table: Table, player_id: int) -> None:
    """Someone without a seat leaves the table, with their words."""
    if player_id in table.seats:
        raise Denied(409, "seated")
    leaving = (player for player in table.players if player.id == player_id)
    table.dismissed = (*table.dismissed, *leaving)[-MAX_PEOPLE:]
    table.players = tuple(player for player in table.players if player.id != player_id)


def bring_back(table: Table, player_id: int, invite: str) -> None:
    """Undo a dismissal. It takes the invite, since someone who dismissed themselves has no valid token."""
    _check_invite(table, invite)
    for player in table.dismissed:
        if player.id == player_id:
            _check_room(table)
            name = unlike(player.name, (other.name for other in table.players))
            table.players += (replace(player, name=name, ready=False),)
            table.dismissed = tuple(other for other in table.dismissed if other is not player)


def get_ready(loaded: LoadedTable, player: Player, ready: bool) -> None:
    if loaded.table.status != "playing":  # A second tap must not count for the game after.
        loaded.table.update(player, ready=ready)
        start_if_ready(loaded)


def start_if_ready(loaded: LoadedTable) -> None:
    table = loaded.table
    people = [player for player in table.seated() if not player.bot]
    all_ready = bool(people) and all(person.ready for person in people)
    if None not in table.seats and (all_ready or not (table.wait or table.games)):
        for person in people:  # A table that does not wait has not asked anyone about hints.
            if person.hints and not all(other.ready for other in people if other is not person):
                table.update(person, hints=False)
        play.start(loaded)
