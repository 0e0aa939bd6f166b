"""Table talk: claims, which each reader gets in their own language, and free chat."""

from bluffhouse.core import Game, Move, State, unknown
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.table import LoadedTable, Player, Remark, Table, digest

REACTIONS = ("trust", "doubt", "nice", "ouch")
KEPT = 40


def claims(game: Game) -> list[str]:
    numbered = {**game.claims, "stop": game.seats}
    return [*(f"{verb} {number}" for verb, numbers in numbered.items() for number in numbers), *REACTIONS]


def say(
    loaded: LoadedTable,
    player: Player,
    claim: str | None = None,
    text: str | None = None,
    key: str | None = None,
) -> None:
    table, key = loaded.table, key and digest(f"{player.id} {key}")[:16]
    if key in table.talk_keys:
        return
    if claim is not None and claim not in claims(loaded.state.game):
        raise unknown("claim", claim, claims(loaded.state.game))
    if text is not None and not table.chat:
        raise Denied(403, "chat-off")
    number = table.version + 1  # It never repeats, even if later remarks are removed.
    this_round = loaded.state.round if table.status == "playing" else 0
    about = table.seats[Move(claim).number] if claim and claim.startswith("stop") else None
    remark = Remark(number, player.id, table.games, this_round, claim, text, about)
    table.talk = (*table.talk, remark)[-KEPT:]
    if key:
        table.talk_keys = (*table.talk_keys, key)[-KEPT:]


def card_named(table: Table, player_id: int | None, round: int) -> int | None:
    """What a player last said that they played, in a round of the latest game."""
    own = (
        each
        for each in table.talk[::-1]
        if (each.player, each.game, each.round) == (player_id, table.games, round)
    )
    return next(
        (Move(each.claim).number for each in own if each.claim and each.claim.startswith("played")), None
    )


def check_claims(loaded: LoadedTable, before: State) -> None:
    """The cards have just been shown."""
    table, hidden = loaded.table, before.hidden
    is_laying = bool(hidden) and before.phase in before.secret_phases
    for at in range(hidden.start, hidden.stop + is_laying):
        player = table.player(table.seats[loaded.state.holder(at)])
        if (named := card_named(table, player.id, before.round)) is not None:
            is_true = loaded.state.history[at].move.numbers == (named,)
            table.update(player, truths=player.truths + is_true, lies=player.lies + (not is_true))
