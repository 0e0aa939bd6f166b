"""Premoves: moves that a person chooses before their turn, and that the server makes when it comes.

A premove is a list of moves, of which the first legal one is made: "Call any bet" is `check` or else `call`.
It holds for its owner's next move in the present round. Nobody else can tell that there is one, since
choosing it is a hidden change (see `Table.hide_change`).
"""

from collections.abc import Sequence

from bluffhouse.core import Move, Refusal, State, message
from bluffhouse.core.errors import quoted
from bluffhouse.core.moves import understand
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.loaded_table import LoadedTable
from bluffhouse.server.tables.table import Player


def choose(loaded: LoadedTable, player: Player, typed_moves: Sequence[str], turn: int) -> None:
    """Keep a person's premove in place of any earlier one. An empty list cancels it.

    `turn` is the one that they saw when they chose. Rivals may have moved since, but they themselves may
    not, and the round must be the same. So a request that is repeated late cannot make a second move.
    """
    table = loaded.table
    if table.seat_of(player.id) is None:
        raise Denied(403, "no-seat")
    if table.status != "playing":
        raise Denied(409, table.status)
    if not player.premove_from_turn <= turn <= table.turn:
        raise Denied(409, "stale")
    if player.stand_in:
        raise Denied(409, "stand-in")
    table.update(player, premove=tuple(_in_notation(loaded.state, typed) for typed in typed_moves))
    _drop_impossible(loaded)
    if table.player(player.id).premove != player.premove:
        table.hide_change(owner=player)


def first_legal(loaded: LoadedTable, player: Player) -> Move | None:
    """Find the move that a player's premove stands for now. There is none unless it is their turn."""
    seat = loaded.table.seat_of(player.id)
    legal = () if seat is None else loaded.state.legal_moves(seat)
    for wanted in map(Move, player.premove):
        for move in legal:
            if (move.verb, move.numbers) == (wanted.verb, wanted.numbers):
                return move
    return None


def lapse_after_move(loaded: LoadedTable, mover: Player, before: State) -> None:
    """Drop each premove that a move has overtaken: the mover's own, and everyone's if the round is over."""
    table, state = loaded.table, loaded.state
    is_round_over = state.round != before.round or state.last_round is not before.last_round
    for player in table.seated() if is_round_over else [mover]:
        if not player.bot:
            table.update(player, premove=(), premove_from_turn=table.turn)
    _drop_impossible(loaded)


def _drop_impossible(loaded: LoadedTable) -> None:
    """Drop the premove of anyone whose turn has come and allows none of its moves. They are asked instead."""
    for player in loaded.players_to_move():
        if player.premove and first_legal(loaded, player) is None:
            loaded.table.update(player, premove=())


def _in_notation(state: State, typed: str) -> str:
    """Spell a typed move in the game's notation, or refuse text that is no move of this game."""
    meant = understand(typed, [Move(example).verb for example in state.game.verbs])
    if meant is None:
        raise Refusal(message("illegal.notation", typed=quoted(typed)))
    return str(meant)
