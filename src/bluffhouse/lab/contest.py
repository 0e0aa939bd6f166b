"""Matches and round robins between bots.

A *table* is the bots that play together. A *deal* is one game for each rotation of them through the seats,
all with the same dice, as in duplicate bridge. Deals are independent and games are not, so the statistics
count deals.
"""

import logging
import math
import random
import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.metadata import version
from itertools import combinations, combinations_with_replacement, product
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from bluffhouse import solver
from bluffhouse.bots import lookup
from bluffhouse.core import Game, Refusal, State, message
from bluffhouse.core.errors import printable
from bluffhouse.core.plain import plain
from bluffhouse.core.playout import Policy
from bluffhouse.lab import game_log, matches, model_files, runs
from bluffhouse.lab.guests import GuestProcess
from bluffhouse.lab.runs import Sums
from bluffhouse.locales import system_language
from bluffhouse.records import Record
from bluffhouse.records.files import delete

if TYPE_CHECKING:
    from bluffhouse.lab.luck import Ledger
    from bluffhouse.solver.model import Model

log = logging.getLogger(__name__)
QUICK_DEALS_PER_TASK = 20

_guests: dict[tuple[str, str, float, int], GuestProcess] = {}  # This process's, kept from task to task.


@dataclass(frozen=True)
class Contest:
    """The settings of one run of the arena: which bots play which game, how often, and with which seed."""

    game: Game
    bots: tuple[str, ...]
    versions: tuple[str, ...]
    deals: int  # At each table.
    seed: int
    weights: str | None  # The digest of those that take luck out. None leaves it in.
    seconds: float  # For a guest's move.
    folder: str  # Where guests are looked for.
    log: game_log.GameLog = game_log.NONE
    run_id: str = field(default_factory=secrets.token_hex, compare=False)

    @classmethod
    def arrange(
        cls,
        game: Game,
        bots: list[str],
        games: int,
        seed: int,
        corrects: bool | None,
        seconds: float,
        log: game_log.GameLog = game_log.NONE,
    ) -> Self:
        """Check the arena's options and return the contest. A bot that cannot be loaded is refused.

        `corrects` says whether to take luck out of the scores. By default that is done if the solver plays
        anyway. `seconds` is a guest bot's time for a move.
        """
        if not 0 < seconds <= 86_400:
            raise Refusal(message("arena.clock", value=seconds))
        if len(bots) < 2:
            raise Refusal(message("arena.too-few"))
        folder = str(Path.cwd())
        versions = tuple([_cited_name(bot, game, folder, seconds) for bot in bots])
        if corrects is None:
            corrects = any(map(lookup.needs_solver, bots))
        weights = lookup.weights_digest(game) if corrects else None
        deals = max(2, math.ceil(games / game.players))
        return cls(game, tuple(bots), versions, deals, seed, weights, seconds, folder, log)

    @cached_property
    def tables(self) -> list[tuple[int, ...]]:
        """The line-ups that play, as indexes into `bots`.

        They are every choice of bots or, with fewer bots than seats, every way to fill a table with them all.
        """
        count, seats = len(self.bots), self.game.players
        if count >= seats:
            return list(combinations(range(count), seats))
        return [
            each for each in combinations_with_replacement(range(count), seats) if len(set(each)) == count
        ]

    @property
    def checkpoint(self) -> Path:
        """The file that holds this contest's progress. Its name follows from all the settings."""
        settings = (
            self.versions,
            self.deals,
            self.seed,
            self.weights,
            self.seconds,
            *map(str, self.log),
            version("bluffhouse"),
        )
        return runs.checkpoint_of("arena", self.game, *settings)

    def run(self, executor: Executor, report: Callable[[int, int], None] = lambda done, total: None) -> Sums:
        """Play all games, going on from the checkpoint if there is one, and return the sums of their scores.

        `report` hears how many tasks are done, and of how many.
        """
        self._start_again_if_a_model_changed()
        tasks = len(self.tables) * math.ceil(self.deals / self._deals_per_task)
        return runs.total(executor, self._play_task, tasks, self.checkpoint, report, self._add_result)

    def _start_again_if_a_model_changed(self) -> None:
        """Delete the checkpoint, with a warning, if a file that a guest bot read has changed since."""
        for key, digest in runs.read(self.checkpoint).sums.items():
            path = str(key[-1])
            if key[0] == "file" and digest != model_files.digest_of(Path(self.folder, path)):
                log.warning(message("arena.changed", file=printable(path)).text(system_language()))
                delete(self.checkpoint)

    def _add_result(self, sums: Sums, more: Sums) -> None:
        """Add one task's sums to the run's and log its games, unless a guest's file has changed."""
        for key, digest in more.items():
            if key[0] == "file" and sums.get(key, digest) != digest:
                raise Refusal(message("arena.changing", file=printable(str(key[-1]))))
        runs.add(sums, self.log.write(sums, more))

    @property
    def _deals_per_task(self) -> int:
        """How many deals one task plays: many for quick bots, so that sending it is worthwhile."""
        is_slow = self.weights or any(lookup.is_guest(bot) or lookup.needs_solver(bot) for bot in self.bots)
        return 1 if is_slow else QUICK_DEALS_PER_TASK

    def _play_task(self, index: int) -> Sums:
        """Play the deals of one numbered task, in whatever process it was sent to, and return their sums."""
        if self.weights and self.weights != lookup.weights_digest(self.game):
            raise Refusal(message("cluster.other", name=self.weights))
        batch, table = divmod(index, len(self.tables))
        first = batch * self._deals_per_task
        sums: Sums = {}
        for deal in range(first, min(first + self._deals_per_task, self.deals)):
            for more in self._play_deal(table, deal):
                runs.add(sums, more)
        return sums

    def _play_deal(self, table: int, deal: int) -> Iterator[Sums]:
        """Play one game for each rotation of a table's bots, and yield what that adds to the sums.

        That is each bot's score and the product of each pair's, with luck and without, from which means and
        covariances follow.
        """
        name, order, seats = f"{self.seed} {table} {deal}", list(self.tables[table]), self.game.players
        random.Random(name).shuffle(order)  # Rotation alone would never change who sits after whom.
        scores = np.zeros((2, len(self.bots)))  # [raw or corrected, bot]
        for rotation in range(seats):
            seated = order[rotation:] + order[:rotation]
            dice, source = random.Random(f"{name} dice"), random.Random(f"{name} bots {rotation}")
            players = [self._policy(bot, seated[:seat].count(bot), source) for seat, bot in enumerate(seated)]
            outcome = matches.play(self.game, players, dice, source, self._ledger(players))
            for seat, bot in enumerate(seated):
                share = outcome.shares[seat]
                scores[:, bot] += np.array([share, share - outcome.luck[seat]]) / seats / seated.count(bot)
            yield from self._notes_on_game((table, deal, rotation), seated, players, outcome)
        present = sorted(set(order))
        for kind, row in zip(("raw", "corrected"), scores.tolist(), strict=True):
            yield {(kind, table, bot): row[bot] for bot in present}
            yield {(kind, table, a, b): row[a] * row[b] for a, b in product(present, repeat=2)}

    def _notes_on_game(
        self, place: tuple[int, int, int], seated: list[int], players: list[Policy], outcome: matches.Outcome
    ) -> Iterator[Sums]:
        """Yield what one game adds besides scores: the files that guests read, its log, and any forfeit."""
        for bot, player in zip(seated, players, strict=True):
            if isinstance(player, GuestProcess):
                yield {("file", bot, path): digest for path, digest in player.files.items()}
        if self.log.rows or self.log.records:
            names = tuple([self.bots[bot] for bot in seated])
            record = replace(Record.of(outcome.state), names=names, bots=names)
            yield game_log.entry(place, record, outcome)
        if outcome.forfeit:
            seat, reason = outcome.forfeit
            yield {
                ("forfeits", seated[seat], reason.code): 1,
                ("first", seated[seat], reason.code): plain(reason),
            }

    def _ledger(self, players: list[Policy]) -> "Ledger[Model, State] | None":
        """Return a new ledger to count one game's luck, or None if this contest leaves luck in."""
        if not self.weights:
            return None
        from bluffhouse.lab import luck  # It loads Numba, which other matches do without.

        # A guest may remember what it is asked, so it is never asked about a card that it did not lay.
        known = {seat: player for seat, player in enumerate(players) if not isinstance(player, GuestProcess)}
        return luck.ledger(solver.load(self.game), known)

    def _policy(self, bot: int, copy: int, source: random.Random) -> Policy:
        """Return a bot's policy for a new game. `copy` tells apart the seats that one bot holds in it."""
        name, cited = self.bots[bot], self.versions[bot]
        if not lookup.is_guest(name):
            return _built_in_policy(cited, self.game)
        key = name, self.folder, self.seconds, copy + self.game.players * bot
        guest = _guests.setdefault(key, GuestProcess(name, self.folder, self.seconds))
        # A cluster's worker, or a notebook, outlives an edit to the bot or to its model.
        if guest.run_id != self.run_id:
            guest.stop()
        guest.run_id = self.run_id
        guest.begin_game(source.getrandbits(32))
        if not cited.endswith(guest.digest):
            raise Refusal(message("cluster.other", name=cited))
        return guest


def _built_in_policy(cited: str, game: Game) -> Policy:
    """Return the policy of one of our bots, and refuse if this machine lacks the cited version."""
    try:
        return lookup.load(cited, game=game).policy
    except Refusal:
        raise Refusal(message("cluster.other", name=cited)) from None


def _cited_name(name: str, game: Game, folder: str, seconds: float) -> str:
    """Load a bot to check it, and return its name with the version or digest that identifies it."""
    if not lookup.is_guest(name):
        lookup.load(name, game=game)
        return lookup.version(name, game)
    guest = GuestProcess(name, folder, seconds)
    guest.start()
    guest.stop()
    return f"{name}.{guest.digest}"
