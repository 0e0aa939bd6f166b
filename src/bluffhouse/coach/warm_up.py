"""Compiling a game's kernels before anyone waits for them, in the order in which a first game needs them."""

from enum import IntEnum

from bluffhouse import bots, solver
from bluffhouse.bots.expert import first_decisions
from bluffhouse.coach.rivals import among_ordinary_players
from bluffhouse.core import games
from bluffhouse.solver.opponent import OpponentModel


class Stage(IntEnum):
    """How much of one game's kernels is compiled. Each stage has all that those before it have."""

    EXPERT = 0
    FLAWED_EXPERTS = 1  # Those are `sharp` and the characters.
    READER = 2
    COACH = 3


def stage_for(bot: str) -> Stage:
    """Return the stage at which a bot that uses the solver can move."""
    own_stages = {"expert": Stage.EXPERT, "reader": Stage.READER}
    return own_stages.get(bots.versioned(bot)[0], Stage.FLAWED_EXPERTS)


def warm_up_stage(name: str, stage: Stage) -> None:
    """Compile the kernels that one stage of a game adds, or load them if they are in the cache on disk."""
    game = games.load(name)
    if stage != Stage.COACH:
        for bot in filter(bots.needs_solver, bots.names()):
            if stage_for(bot) == stage:
                bots.load(bot).warm_up(game)
        return
    model, views = solver.load(game), first_decisions(game)
    for view in views:
        rivals = {seat: OpponentModel() for seat in game.seats if seat != view.seat}
        model.best_response(view, rivals).successors()
    among_ordinary_players(views[0], views[0].legal_moves[0], views[0].legal_moves[0])


def warm_up_everything() -> None:
    """Compile or load every kernel that a bot or the coach needs, in every game that has a solver."""
    for name in solver.MODEL.games():
        for stage in Stage:
            warm_up_stage(name, stage)
