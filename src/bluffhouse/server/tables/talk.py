"""Table talk: claims, which each reader gets in their own language, and free chat."""

from bluffhouse.core import Game, Move, State, unknown
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.loaded_table import LoadedTable
from bluffhouse.server.tables.secret_codes import digest
from bluffhouse.server.tables.table import Player, Remark, Table

REACTIONS = ("trust", "doubt", "nice", "ouch")
REMARKS_KEPT = 40


def claims(game: Game) -> list[str]:
    """List the one-tap remarks that can be made in a game, such as `played 1`, `stop 0` and `ouch`."""
    numbered = {**game.claims, "stop": game.seats}
    return [*(f"{verb} {number}" for verb, numbers in numbered.items() for number in numbers), *REACTIONS]


def say(
    loaded: LoadedTable,
    player: Player,
    claim: str | None = None,
    text: str | None = None,
    retry_key: str | None = None,
) -> None:
    """Add a player's claim or line of chat to the table's talk. A repeat with the same key is said once."""
    table = loaded.table
    key = digest(f"{player.id} {retry_key}")[:16] if retry_key else None
    if key in table.talk_keys:
        return
    if claim is not None and claim not in claims(loaded.state.game):
        raise unknown("claim", claim, claims(loaded.state.game))
    if text is not None and not table.chat:
        raise Denied(403, "chat-off")
    remark = Remark(
        id=table.version_seen_by(None) + 1,  # It never repeats, even if later remarks are removed.
        player=player.id,
        game=table.games,
        round=loaded.state.round if table.status == "playing" else 0,
        claim=claim,
        text=text,
        about=table.seats[Move(claim).number] if claim and claim.startswith("stop") else None,
    )
    table.talk = (*table.talk, remark)[-REMARKS_KEPT:]
    if key:
        table.talk_keys = (*table.talk_keys, key)[-REMARKS_KEPT:]


def card_claimed(table: Table, player_id: int | None, round: int) -> int | None:
    """Find the card that a player last said that they played, in a round of the latest game."""
    for remark in reversed(table.talk):
        is_theirs = (remark.player, remark.game, remark.round) == (player_id, table.games, round)
        if is_theirs and remark.claim and remark.claim.startswith("played"):
            return Move(remark.claim).number
    return None


def count_truths_and_lies(loaded: LoadedTable, before: State) -> None:
    """Check each player's claim against their card, after the move from `before` has turned the cards up."""
    table, shown = loaded.table, before.hidden
    if shown and before.phase in before.secret_phases:  # That move itself laid the last of the cards.
        shown = range(shown.start, shown.stop + 1)
    for place in shown:
        player = table.player(table.seats[loaded.state.holder(place)])
        claimed = card_claimed(table, player.id, before.round)
        if claimed is None:
            continue
        if loaded.state.history[place].move.numbers == (claimed,):
            table.update(player, truths=player.truths + 1)
        else:
            table.update(player, lies=player.lies + 1)
