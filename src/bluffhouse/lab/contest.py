"""Matches and round robins.

A *table* is the bots that play together. A *deal* is one game for each rotation of them through the
seats, all with the same dice. Deals are independent and games are not, so the statistics count deals.
"""

import logging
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
QUICK_DEALS_A_TASK = 20

_guests: dict[tuple[str, str, float, int], GuestProcess] = {}  # This process's, kept from task to task.


@dataclass(frozen=True)
class Contest:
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
        """Refuses a bot that cannot be loaded. Luck is taken out by default if the solver plays anyway."""
        if not 0 < seconds <= 86_400:
            raise Refusal(message("arena.clock", value=seconds))
        if len(bots) < 2:
            raise Refusal(message("arena.too-few"))
        folder = str(Path.cwd())
        versions = tuple([_version(bot, game, folder, seconds) for bot in bots])
        corrects = any(map(lookup.needs_solver, bots)) if corrects is None else corrects
        weights = lookup.weights_digest(game) if corrects else None
        return cls(
            game,
            tuple(bots),
            versions,
            max(2, -(-games // game.players)),
            seed,
            weights,
            seconds,
            folder,
            log,
        )

    @cached_property
    def tables(self) -> list[tuple[int, ...]]:
        """Every choice of bots. With fewer bots than seats, every way to fill the table with all of them."""
        count, seats = len(self.bots), self.game.players
        if count >= seats:
            return list(combinations(range(count), seats))
        return [
            each for each in combinations_with_replacement(range(count), seats) if len(set(each)) == count
        ]

    @property
    def checkpoint(self) -> Path:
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
        tasks = len(self.tables) * -(-self.deals // self._deals_a_task)
        sums = runs.read(self.checkpoint)[1]
        for path in (
            str(key[-1]) for key, known in sums.items() if key[0] == "file" and known != self._digest(key)
        ):
            log.warning(message("arena.changed", file=printable(path)).text(system_language()))
            delete(self.checkpoint)
        return runs.total(executor, self._task, tasks, self.checkpoint, report, self._take)

    def _digest(self, key: tuple[str | int, ...]) -> str | None:
        return model_files.digest_of(Path(self.folder, str(key[-1])))

    def _take(self, sums: Sums, more: Sums) -> None:
        for key, digest in more.items():
            if key[0] == "file" and sums.get(key, digest) != digest:
                raise Refusal(message("arena.changing", file=printable(str(key[-1]))))
        runs.add(sums, self.log.write(sums, more))

    @property
    def _deals_a_task(self) -> int:
        is_slow = self.weights or any(lookup.is_guest(bot) or lookup.needs_solver(bot) for bot in self.bots)
        return 1 if is_slow else QUICK_DEALS_A_TASK

    def _task(self, index: int) -> Sums:
        if self.weights and self.weights != lookup.weights_digest(self.game):
            raise Refusal(message("cluster.other", name=self.weights))
        part, table = divmod(index, len(self.tables))
        sums: Sums = {}
        for deal in range(self.deals)[part * self._deals_a_task :][: self._deals_a_task]:
            for more in self._deal(table, deal):
                runs.add(sums, more)
        return sums

    def _deal(self, table: int, deal: int) -> Iterator[Sums]:
        """The sums of each bot's scores and of their products, with luck and without, and any forfeits."""
        name, order, seats = f"{self.seed} {table} {deal}", list(self.tables[table]), self.game.players
        random.Random(name).shuffle(order)  # Rotation alone would never change who sits after whom.
        scores = np.zeros((2, len(self.bots)))
        for turn in range(seats):
            seated = order[turn:] + order[:turn]
            dice, source = random.Random(f"{name} dice"), random.Random(f"{name} bots {turn}")
            players = [self._player(bot, seated[:seat].count(bot), source) for seat, bot in enumerate(seated)]
            outcome = matches.play(self.game, players, dice, source, self._ledger(players))
            for seat, bot in enumerate(seated):
                share = outcome.shares[seat]
                scores[:, bot] += np.array([share, share - outcome.luck[seat]]) / seats / seated.count(bot)
            for bot, player in zip(seated, players, strict=True):
                if isinstance(player, GuestProcess):
                    yield {("file", bot, path): digest for path, digest in player.files.items()}
            if any(self.log):
                names = tuple([self.bots[bot] for bot in seated])
                record = replace(Record.of(outcome.state), names=names, bots=names)
                yield game_log.entry((table, deal, turn), record, outcome)
            if outcome.forfeit:
                seat, reason = outcome.forfeit
                first = {"code": reason.code, "params": reason.params}
                yield {
                    ("forfeits", seated[seat], reason.code): 1,
                    ("first", seated[seat], reason.code): first,
                }
        present = sorted(set(order))
        for kind, row in zip(("raw", "corrected"), scores.tolist(), strict=True):
            yield {(kind, table, bot): row[bot] for bot in present}
            yield {(kind, table, a, b): row[a] * row[b] for a, b in product(present, repeat=2)}

    def _ledger(self, players: list[Policy]) -> "Ledger[Model, State] | None":
        if not self.weights:
            return None
        from bluffhouse.lab import luck  # It loads Numba, which other matches do without.

        # A guest may remember what it is asked, so it is never asked about a card that it did not lay.
        known = {seat: player for seat, player in enumerate(players) if not isinstance(player, GuestProcess)}
        return luck.ledger(solver.load(self.game), known)

    def _player(self, bot: int, copy: int, source: random.Random) -> Policy:
        name, cited = self.bots[bot], self.versions[bot]
        if not lookup.is_guest(name):
            return _ours(cited, self.game)
        key = name, self.folder, self.seconds, copy + self.game.players * bot
        guest = _guests.setdefault(key, GuestProcess(*key[:3]))
        # A cluster's worker, or a notebook, outlives an edit to the bot or to its model.
        if guest.run_id != self.run_id:
            guest.stop()
        guest.run_id = self.run_id
        guest.begin_game(source.getrandbits(32))
        if not cited.endswith(guest.digest):
            raise Refusal(message("cluster.other", name=cited))
        return guest


def _ours(cited: str, game: Game) -> Policy:
    try:
        return lookup.load(cited, game=game).policy
    except Refusal:
        raise Refusal(message("cluster.other", name=cited)) from None


def _version(name: str, game: Game, folder: str, seconds: float) -> str:
    if not lookup.is_guest(name):
        lookup.load(name, game=game)
        return lookup.version(name, game)
    guest = GuestProcess(name, folder, seconds)
    guest.start()
    guest.stop()
    return f"{name}.{guest.digest}"
