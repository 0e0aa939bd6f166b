"""What lets a game fit round a life: choosing a move ahead, and agreeing to pause."""

from collections.abc import Sequence

from bluffhouse.server.actions.services import Caller, Services
from bluffhouse.server.actions.tables import act_at_table
from bluffhouse.server.live.frames import table_frame
from bluffhouse.server.live.shapes import TableFrame
from bluffhouse.server.tables import clocks, pauses, premoves
from bluffhouse.server.tables.loaded_table import LoadedTable
from bluffhouse.server.tables.table import Player


async def choose_premove(
    server: Services, caller: Caller, table_id: str, moves: Sequence[str], turn: int
) -> TableFrame:
    """Choose one's next move before one's turn, or with no moves cancel that choice."""

    def choose(loaded: LoadedTable) -> int:
        player = loaded.table.authenticate(caller.token)
        premoves.choose(loaded, player, moves, turn)
        return player.id

    # Checking in can change what the others see, so it cannot be part of the hidden change.
    await act_at_table(server, caller, table_id, lambda loaded, player: None)
    return table_frame(*await server.tables.change(table_id, choose))


async def wish_for_pause(server: Services, caller: Caller, table_id: str, wanted: bool) -> TableFrame:
    """Say that one wants the game paused, or that one wants to play on."""

    def wish(loaded: LoadedTable, player: Player) -> None:
        if wanted:
            pauses.ask(loaded, player)
        else:
            pauses.play_on(loaded, player)
        clocks.set_deadlines(loaded)

    return table_frame(*await act_at_table(server, caller, table_id, wish))
