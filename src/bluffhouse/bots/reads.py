"""A belief about how a player plays, from what their decisions have shown. `docs/reads.md` explains.

A *way* to play one kind of decision shares it out in quarters among the solver and the traits. Either a
player is the solver throughout, or they have a leaning, which makes ways with one trait likelier in every
kind, or they play loosely: the leaning `ERRATIC`. They may also have changed since a few decisions ago.
Bayes' rule weighs all of that exactly.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bluffhouse import solver
from bluffhouse.bots.evidence import NO_HISTORY, Memory, ObservedDecision, PlayerHistory, observed_decisions
from bluffhouse.core import Seat, View
from bluffhouse.solver.opponent import ERRATIC, SOLVER, OpponentModel

Floats = NDArray[np.floating]  # That of `solver.jit` would load Numba into the server.

HABITUAL, LOOSE = 0.25, 0.15  # The chances that a stranger leans to one trait, and to a bit of everything.
MIN_SUSPICION, AMPLE = 0.42, 8  # A read counts from this chance on, and fully after so many decisions.
PARTS, SLIPS, SOLVERS_SLIPS = 4, 0.03, 0.002  # Any way has its share of erratic moves.
SOUND, ODD, LEANING = 0.7, 0.03, 1.5  # A Dirichlet's weights: for the solver, any trait, and the leaning.
BROAD, EACH = 0.3, 0.2  # Those of a loose player: for the solver and erratic moves, and for each trait.
SPARED = 0.3  # The chance that a leaning leaves one kind of decision alone.
CHANGES, FICKLE = (1, 2, 3, 5, 8, 13, 21, 34), 0.02  # How many decisions ago, and the chance of each.
FRESH = 20  # For so many decisions, a change may be a trap.
TRICKY = 2  # How much likelier it is that a change is to no habit that we know.
REMEMBERED = 240
ALIKE, ENOUGH = 0.3, 60  # The chance that rivals play alike, and the decisions after which one's own suffice.
SURE, CONVINCING = 0.8, 2.0  # To name a habit: the chance that there is one, and its count's deviations.
CLEAR, VAGUE = 0.5, 0.15  # Of that chance, the share that its own must have. Loose play counts for less.
OFTEN, MOSTLY = 12, 0.8  # Without a clear leaning: a count, and a share of the chances, beyond random play.
FEWEST = 3  # However odd a move is, once or twice is no habit.


class Habit(NamedTuple):
    """Counts of the decisions that could show a trait."""

    trait: str
    shown: int
    chances: int
    expected: float  # How often the solver would have shown it.
    rounds: list[int]  # Those of the game in play that showed it.


class Read(NamedTuple):
    suspicion: float  # The chance that the player is not like the solver, and has not been for a while.
    shares: dict[str, dict[str, float]]  # The mean way, by kind of decision.
    leanings: dict[str, float]  # The chance of each.
    evidence: int  # How many decisions it rests on.
    fit: float  # The log of their chance.


class Ways(NamedTuple):
    traits: tuple[str, ...]
    shares: Floats  # [way, trait]. The first is the solver's own.
    priors: Floats  # [way, leaning]. The first leaning is to be the solver.


def read(view: View, seat: Seat, known: PlayerHistory = NO_HISTORY) -> Read:
    return _read(
        _traits(view), (known.decisions + observed_decisions(view, seat, known.aided_rounds))[-REMEMBERED:]
    )


def table_reads(view: View, memory: Memory) -> dict[Seat, Read]:
    """Of the other seats. Friends often play alike, and while they seem to, each tells about the rest."""
    known = {seat: memory.get(seat, NO_HISTORY) for seat in view.game.seats if seat != view.seat}
    apart = {seat: read(view, seat, each) for seat, each in known.items()}
    if len(known) < 2 or any(each.evidence >= ENOUGH for each in apart.values()):
        return apart
    now = [seen for seat, each in known.items() for seen in observed_decisions(view, seat, each.aided_rounds)]
    earlier = [seen for each in known.values() for seen in each.decisions]
    alike = _read(_traits(view), (*earlier, *sorted(now, key=lambda seen: seen.round)))
    odds = ALIKE / (1 - ALIKE) * math.exp(min(alike.fit - sum(each.fit for each in apart.values()), 50))

    def mixed(own: float, common: float) -> float:
        return (own + odds * common) / (1 + odds)

    return {
        seat: own._replace(
            suspicion=mixed(own.suspicion, alike.suspicion),
            shares={
                kind: {trait: mixed(share, alike.shares[kind][trait]) for trait, share in way.items()}
                for kind, way in own.shares.items()
            },
        )
        for seat, own in apart.items()
    }


def rivals(view: View, memory: Memory) -> dict[Seat, tuple[float, OpponentModel]]:
    """The other seats whose play or word has shown something, each with how far to trust that: 0 to 1."""
    found = {}
    for seat, each in table_reads(view, memory).items():
        candour, told = _told(view, seat, memory.get(seat, NO_HISTORY))
        if (sureness := (max(each.suspicion, candour) - MIN_SUSPICION) / (1 - MIN_SUSPICION)) > 0:
            rival = OpponentModel(each.shares if each.suspicion > MIN_SUSPICION else {}, told=told)
            found[seat] = sureness * min(1, each.evidence / AMPLE), rival
    return found


def habit(view: View, seat: Seat, known: PlayerHistory = NO_HISTORY) -> Habit | None:
    """The clear leaning, if the plain counts bear it out too. Failing that, the most glaring count."""
    found, now = read(view, seat, known), observed_decisions(view, seat, known.aided_rounds)
    leanings = dict(found.leanings)
    some = VAGUE * leanings.pop(ERRATIC) + sum(leanings.values())
    if some < SURE * (some + 1 - sum(found.leanings.values())):
        return None
    habits = []
    for trait, leaning in leanings.items():
        shares = {kind: way.get(trait, 0) for kind, way in found.shares.items()}
        kinds = [kind for kind, share in shares.items() if share > max(shares.values()) / 2]
        counted = _signs((known.decisions + now)[-REMEMBERED:], trait, kinds)
        shown, expected = sum(did for *_, did in counted), sum(chance for _, chance, _ in counted)
        spread = math.sqrt(sum(chance * (1 - chance) for _, chance, _ in counted))
        deviations, is_clear = (shown - expected) / max(spread, 0.5), leaning >= CLEAR * some
        if deviations >= CONVINCING and shown >= (FEWEST if is_clear else max(OFTEN, MOSTLY * len(counted))):
            rounds = sorted({at for at, _, did in _signs(now, trait, kinds) if did})
            habits.append((is_clear, deviations, Habit(trait, shown, len(counted), expected, rounds)))
    return max(habits)[-1] if habits else None


def _signs(
    seen: Sequence[ObservedDecision], trait: str, kinds: Sequence[str]
) -> list[tuple[int, float, bool]]:
    """For each decision that could show a trait: its round, the solver's chance to, and whether it did."""
    return [
        (each.round, sign.expected, sign.is_shown)
        for each in seen
        for sign in each.signs
        if each.kind in kinds and sign.trait == trait and sign.expected is not None
    ]


def _told(view: View, seat: Seat, known: PlayerHistory) -> tuple[float, dict[int, float]]:
    """The chance that a player's claims say something about their card, and the likelihood of this one."""
    cards = solver.load(view.game).face_down(view, seat)
    if known.claim not in cards or (others := len(cards) - 1) < 1:
        return 0.0, {}
    honesty = np.array([1 / len(cards), 0.02, 0.75, 0.98])  # The first says nothing.
    weights = np.log([0.7, 0.1, 0.1, 0.1]) + known.truths * np.log(honesty) + known.lies * np.log(1 - honesty)
    weights = np.exp(weights - np.logaddexp.reduce(weights))
    truth = float(weights @ honesty)
    return float(1 - weights[0]), {
        card: truth if card == known.claim else (1 - truth) / others for card in cards
    }


def _traits(view: View) -> tuple[tuple[str, tuple[str, ...]], ...]:
    return tuple(solver.load(view.game).traits.items())


@lru_cache(maxsize=32)
def _read(traits: tuple[tuple[str, tuple[str, ...]], ...], seen: tuple[ObservedDecision, ...]) -> Read:
    named = dict.fromkeys(trait for _, own in traits for trait in own)
    leanings = (*named, ERRATIC)
    ways = {kind: _ways(own, leanings) for kind, own in traits}
    starts = np.array([0, *(len(seen) - ago for ago in CHANGES if ago < len(seen))])
    prior = np.array([1 - HABITUAL - LOOSE, *[HABITUAL / len(named)] * len(named), LOOSE])
    # [start, leaning]: the log likelihood of what came before a change, and of what has come since.
    before, since, means = np.zeros((len(starts), len(prior))), np.zeros((len(starts), len(prior))), {}
    for kind, (names, shares, priors) in ways.items():
        at = [index for index, each in enumerate(seen) if each.kind == kind]
        chances = [[_chances(seen[index]).get(name, 0) for name in names] for index in at]
        logs = np.log(np.reshape(chances, (len(at), len(names))) @ shares.T + 1e-9)
        is_earlier = np.array(at) < starts[:, None]
        before += _evidence(is_earlier @ logs, priors)[0]
        evidence, weights = _evidence(~is_earlier @ logs, priors)
        since, means[kind] = since + evidence, weights
    earlier = np.logaddexp.reduce(before + np.log(prior), axis=1, keepdims=True)
    after = np.where(
        starts[:, None] > 0,
        FICKLE
        * min(1, FRESH / max(len(seen), 1))
        * (prior + TRICKY * (np.arange(len(prior)) == len(leanings))),
        prior,
    )
    joint = earlier + since + np.log(after)
    fit = float(np.logaddexp.reduce(joint, axis=None))
    joint = np.exp(joint - fit)
    _, *others = joint.sum(0).tolist()
    is_fresh = (starts > 0) & (len(seen) - starts < FRESH)  # It counts as the solver.
    joint[0, 0], joint[is_fresh] = joint[0, 0] + joint[is_fresh].sum(), 0
    mean = {
        kind: dict(zip(names, (np.einsum("sl,swl->w", joint, means[kind]) @ shares).tolist(), strict=True))
        for kind, (names, shares, _) in ways.items()
    }
    return Read(1 - float(joint[:, 0].sum()), mean, dict(zip(leanings, others, strict=True)), len(seen), fit)


def _chances(sighting: ObservedDecision) -> Mapping[str, float]:
    return {sign.trait: sign.chance for sign in sighting.signs}


def _evidence(logs: Floats, priors: Floats) -> tuple[Floats, Floats]:
    """From [start, way] log likelihoods: those by [start, leaning], and the chances [start, way, leaning]."""
    top = logs.max(1, keepdims=True)
    weights = np.exp(np.maximum(logs - top, -600))[:, :, None] * priors
    return np.log(weights.sum(1)) + top, weights / weights.sum(1, keepdims=True)


@cache
def _ways(own: tuple[str, ...], leanings: tuple[str, ...]) -> Ways:
    traits = (SOLVER, *own, ERRATIC)
    parts = combinations_with_replacement(range(len(traits)), PARTS)
    counts = np.array([np.bincount(each, minlength=len(traits)) for each in parts])
    slips = np.array([SOLVERS_SLIPS, *[SLIPS] * len(counts)])[:, None]
    shares = np.vstack([counts[:1], counts]) / PARTS * (1 - slips) + slips * (np.array(traits) == ERRATIC)
    priors = np.zeros((len(shares), 1 + len(leanings)))
    for column, leaning in enumerate(leanings, 1):
        weights = np.array(
            [SOUND if trait == SOLVER else ODD + LEANING * (trait == leaning) for trait in traits]
        )
        if leaning == ERRATIC:
            weights = np.array([BROAD, *[EACH] * len(own), BROAD])
        rising = np.cumprod([np.ones(len(traits)), *((weights + n) / (n + 1) for n in range(PARTS))], axis=0)
        priors[1:, column] = np.take_along_axis(rising, counts, 0).prod(1)
    priors[0] = 1, *[SPARED] * (len(leanings) - 1), 0
    priors[1:, 1:] *= (1 - priors[0, 1:]) / priors[1:, 1:].sum(0)
    return Ways(traits, shares, priors)
