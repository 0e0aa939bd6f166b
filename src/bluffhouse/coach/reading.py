"""The habits that players have shown, in words, and how the coach takes them into account."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bluffhouse import bots, solver
from bluffhouse.analysis import reads
from bluffhouse.analysis.sightings import Acquaintance, Memory
from bluffhouse.bots.characters import Character
from bluffhouse.coach.teacher import TEACHER, advise
from bluffhouse.core import Message, Move, Seat, View, message
from bluffhouse.records import Record
from bluffhouse.solver.rival import Rival

Bots = Sequence[str | None]  # By seat: the bot that is known to play there.
UNUSUAL, GAINFUL = 0.3, 0.01  # An answer to a habit: the expert's share of it, and what it gains by the read.
ANSWERS_TOLD = 2


class Known(NamedTuple):
    rival: Rival
    why: Message


@dataclass(frozen=True)
class Reading:
    seat: Seat
    evidence: list[Message]
    own_evidence: list[Message]  # The same, said to the player.
    punish: Message
    answers: list[Message]  # What each reader at the table did about it, in its own words.


def known_rivals(view: View, table: Bots) -> dict[Seat, Known]:
    """A character by its own habit, and anyone else by one that this game has shown so far."""
    found = {}
    for seat in view.game.seats:
        if seat == view.seat:
            continue
        if character := _character(table[seat] if table else None):
            habit = message(f"{view.game.name}.habit.{character.habit}.does")
            found[seat] = Known(
                character.as_rival(view.game), message("read.character", seat=seat, habit=habit)
            )
        elif shown := reads.habit(view, seat):
            found[seat] = Known(
                Rival(reads.read(view, seat).shares), _counts(view, shown, message("name", seat=seat))
            )
    return found


def readings(record: Record, memory: Memory | None = None) -> list[Reading]:
    """Of each seat that has a habit by the end of a record."""
    view, found = record.state.view(None), []
    for seat in record.game.seats:
        known = (memory or {}).get(seat) or Acquaintance(absent=_stand_in_rounds(record, seat))
        if habit := reads.habit(view, seat, known):
            rounds = [message("read.rounds", n=len(habit.rounds), rounds=habit.rounds)] * bool(habit.rounds)
            earlier = [message("read.earlier")] * bool(known.sightings)
            theirs, own = (
                [_counts(view, habit, who), *earlier, *rounds]
                for who in (message("name", seat=seat), message("read.you"))
            )
            readers = [
                reader for reader, (_, bot) in enumerate(record.players) if bot == "reader" and reader != seat
            ]
            answers = filter(None, (_answers(record, reader, seat, known) for reader in readers))
            punish = message(f"{view.game.name}.habit.{habit.trait}.punish")
            found.append(Reading(seat, theirs, own, punish, [*answers]))
    return found


def _stand_in_rounds(record: Record, seat: Seat) -> tuple[int, ...]:
    """List the rounds in which a stand-in moved for a seat. They show nothing of its owner's habits."""
    plies = [ply for ply in record.stand_in_moves if record.moves[ply].seat == seat]
    return tuple({state.round for ply, state in enumerate(record.states()) if ply in plies})


def _character(name: str | None) -> Character | None:
    """A record may name any bot."""
    bot = bots.load(name) if name in bots.names() else None
    return bot if isinstance(bot, Character) else None


def _counts(view: View, habit: reads.Habit, who: Message) -> Message:
    did = message(f"{view.game.name}.habit.{habit.trait}.did")
    return message(
        "read.counts", who=who, did=did, shown=habit.shown, n=habit.chances, expected=round(habit.expected)
    )


def _answers(record: Record, reader: Seat, seat: Seat, known: Acquaintance) -> Message | None:
    """The reader's moves that the expert seldom makes, and that gained most by its read of one seat."""
    gains: list[tuple[float, int, Message]] = []
    for state, (mover, move) in zip(record.states(), record.moves, strict=False):
        if mover == reader and (gain := _gain(view := state.view(reader), move, seat, known)) > GAINFUL:
            label = TEACHER.of(view.game.name).label(view, move)
            gains.append((gain, view.round, message("read.answer", move=label, round=view.round)))
    best = sorted(sorted(gains, key=lambda each: -each[0])[:ANSWERS_TOLD], key=lambda each: each[1])
    return message("read.answers", seat=reader, moves=[told for *_, told in best]) if best else None


def _gain(view: View, move: Move, seat: Seat, known: Acquaintance) -> float:
    if len(view.legal_moves) < 2 or (mix := advise(view).mix).get(move, 0) > UNUSUAL:
        return 0.0
    if (read := reads.read(view, seat, known)).suspicion <= reads.DOUBT:
        return 0.0
    values = solver.load(view.game).answer(view, {seat: Rival(read.shares)}).values
    return values.get(move, 0) - sum(share * values[each] for each, share in mix.items())
