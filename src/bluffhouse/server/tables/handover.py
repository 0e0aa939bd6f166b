"""Moving a seat to another device, which trades a code for a token, so that no token travels in a link."""

from collections.abc import Collection, Sequence

from bluffhouse.server.tables import clocks
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.lobby import link_secret
from bluffhouse.server.tables.table import LoadedTable, Player, Table, digest

MAX_DEVICES = 8
SECONDS = 600


def offer(loaded: LoadedTable, token: str | None, leave: bool) -> str:
    """With `leave`, the token that asks is good only until the code is used."""
    table, code = loaded.table, link_secret(22)
    leaves = digest(token) if token and leave else None
    table.update(table.holder(token), handover=(digest(code), loaded.now() + SECONDS), leaves=leaves)
    return code


def accept(loaded: LoadedTable, code: str, key: str | None, beside: Sequence[str]) -> str:
    table = loaded.table
    if table.player_with(token := table.new_token(key, code)):
        return token
    for player in table.players:
        if player.handover and player.handover[0] == digest(code) and loaded.now() < player.handover[1]:
            neighbour = table.player_with(*beside)
            device = neighbour.device if neighbour else -table.version  # No other device has that number.
            table.update(player, handover=None, leaves=None, device=device)
            end(loaded, {player.leaves})
            admit(table, player, token)
            table.check_rated()
            clocks.wind(loaded)
            return token
    raise Denied(403, "handover")


def admit(
    table: Table,
    player: Player,
    token: str,
) -> str:
    tokens = dict.fromkeys((*table.player(player.id).tokens, digest(token)))
    table.update(player, tokens=tuple(tokens)[-MAX_DEVICES:])
    return token


def end(loaded: LoadedTable, digests: Collection[str | None]) -> None:
    """These tokens open their seats no more, and nor does a code that one of them may have asked for."""
    for player in loaded.table.players:
        if (kept := tuple(each for each in player.tokens if each not in digests)) != player.tokens:
            loaded.table.update(player, tokens=kept, handover=None)
