"""Table talk: claims, which each reader gets in their own language, and free chat."""

from bluffhouse.core import Game, Move, unknown
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.table import LoadedTable, Player, Remark, digest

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
