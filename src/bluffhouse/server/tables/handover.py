"""Moving a seat to another device, by a private link. No token ever travels in the link.

It takes three steps, so that the seat is on some device whatever goes wrong between them:

1. `offer`: the old device gets a link with a code.
2. `accept`: the new device trades the code for a token. If that answer is lost, it can ask again.
3. `complete`: the new device uses its token. Only now is the link spent, and the old device's token ended.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.loaded_table import LoadedTable
from bluffhouse.server.tables.secret_codes import digest, random_code
from bluffhouse.server.tables.table import HandoverLink, Player, Table

MOST_DEVICES = 8  # For one seat. A further device pushes the oldest out.
MOST_LINKS = 8  # Likewise.
LINK_SECONDS = 600


def offer(loaded: LoadedTable, token: str, leave: bool) -> str:
    """Make the code of a link for a token's seat. With `leave`, the new device will be its only one."""
    player, code = loaded.table.authenticate(token), random_code(22)
    link = HandoverLink(digest(code), loaded.host.now() + LINK_SECONDS, leave)
    loaded.table.update(player, handover_links=(*player.handover_links, link)[-MOST_LINKS:])
    return code


def accept(loaded: LoadedTable, code: str, retry_key: str | None, beside: Sequence[str]) -> str:
    """Trade a link's code for a token. `beside` has the tokens that the new device holds already."""
    table = loaded.table
    token = table.new_token(retry_key, code)
    if table.player_with(token):
        return token
    player, link = _find_link(loaded, code)
    neighbour = table.player_with(*beside)
    device = neighbour.device if neighbour else -1 - table.version  # No other device has that number.
    accepted = replace(link, new_token=digest(token), new_device=device)
    table.update(
        player,
        tokens=tuple(each for each in player.tokens if each != link.new_token),  # Nobody has used that one.
        handover_links=tuple(accepted if each is link else each for each in player.handover_links),
    )
    add_token(table, player, token)
    return token


def _find_link(loaded: LoadedTable, code: str) -> tuple[Player, HandoverLink]:
    """Find the link that has this code, and whose seat it opens. One that is spent or too old is refused."""
    for player in loaded.table.players:
        for link in player.handover_links:
            if link.code == digest(code) and loaded.host.now() < link.expires_at:
                return player, link
    raise Denied(403, "handover")


def complete(table: Table, player: Player, token: str) -> None:
    """Finish moving a player's seat, if this is the first use of a token that came from a link."""
    for link in player.handover_links:
        if link.new_token == digest(token):
            table.update(
                player,
                handover_links=tuple(each for each in player.handover_links if each is not link),
                device=link.new_device,
                shares_device=any(
                    each.shares_device and each.device == link.new_device for each in table.players
                ),
            )
            if link.leaves:  # Devices that are linked to the old one have copies of its seats.
                end_tokens(table, set(player.tokens) - {link.new_token})
            table.note_shared_devices()
            table.note_help()


def note_together(table: Table, players: Sequence[Player]) -> None:
    """Note that one device has got the seats of these players, so that each could see the others' cards."""
    for player in players:
        table.update(player, shares_device=True, had_help=player.had_help or table.status == "playing")


def add_token(table: Table, player: Player, token: str) -> None:
    """Let one more token open a player's seat."""
    tokens = dict.fromkeys((*table.player(player.id).tokens, digest(token)))
    table.update(player, tokens=tuple(tokens)[-MOST_DEVICES:])


def end_tokens(table: Table, digests: Collection[str]) -> None:
    """Let these tokens open their seats no more, and nor any link that one of them may have asked for."""
    for player in table.players:
        kept = tuple(each for each in player.tokens if each not in digests)
        if kept != player.tokens:
            table.update(player, tokens=kept, handover_links=())
    table.dismissed = tuple(  # They may be brought back.
        replace(player, tokens=tuple(each for each in player.tokens if each not in digests))
        for player in table.dismissed
    )
