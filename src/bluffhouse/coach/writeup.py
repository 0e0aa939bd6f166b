"""A review in words, for the terminal and for a page of its own."""

from collections.abc import Iterator, Sequence

from bluffhouse.coach import charts, report
from bluffhouse.coach.judgement import Judgement
from bluffhouse.coach.review import RoundReview, Summary
from bluffhouse.coach.teacher import percent
from bluffhouse.core import Game, Message, message
from bluffhouse.core.names import distinct, isolated

FAULTS = ("inaccuracy", "mistake", "blunder")
COLUMNS = ("player", "accuracy", "decisions", *FAULTS)


def explanation(decision: Judgement) -> Iterator[Message]:
    """Yield the sentences that explain a decision: the values, the reasons, and the expert's mix."""
    yield decision.lead
    yield from decision.reasons
    mix = [message("review.share", move=option.label, n=percent(option.share)) for option in decision.mix]
    yield message("review.mix", mix=mix)


def round_title(number: int) -> Message:
    """Return the heading of a round in a review. Round 0 is what comes first, such as a draft."""
    return message("round.number", round=number) if number else message("review.opening")


def standings(summary: Summary) -> list[list[Message | str]]:
    """Return a row of cells for each seat, under `COLUMNS`: its accuracy, and its count of each error."""
    return [
        [
            message("name", seat=seat),
            "–" if each.accuracy is None else f"{each.accuracy:.0f}",
            str(each.decisions),
            *(str(each.grades[grade]) for grade in FAULTS),
        ]
        for seat, each in enumerate(summary.seats)
    ]


def notes(summary: Summary) -> list[list[Message]]:
    """Return the paragraphs that close a review, each as its sentences: general notes, then each habit."""
    return [*([note] for note in summary.notes), *([*read.evidence, read.punish] for read in summary.reads)]


def highlights(reviews: Sequence[RoundReview], summary: Summary) -> dict[str, list[Judgement]]:
    """Return the costliest decisions and the best bluff, under the key of each one's heading."""
    by_ply = {decision.ply: decision for review in reviews for decision in review.decisions}
    found = {
        "review.costliest": summary.costliest,
        "review.bluff": [] if summary.bluff is None else [summary.bluff],
    }
    return {key: [by_ply[ply] for ply in plies] for key, plies in found.items() if plies}


def html(
    game: Game, reviews: Sequence[RoundReview], summary: Summary, names: Sequence[str], language: str
) -> str:
    """Return a whole review as one self-contained HTML page, with every decision and its charts."""
    names = [isolated(name) for name in distinct(names)]

    def text(what: Message | str) -> str:
        """Return a message in the page's language, with the players' names. A string stays as it is."""
        return what if isinstance(what, str) else what.text(language, names)

    chances = [reviews[0].before, *(review.after for review in reviews)]
    lines = [(text(message("name", seat=seat)), [each[seat] for each in chances]) for seat in game.seats]
    steps = ["", *(review.round or "" for review in reviews)]
    return report.render(
        "coach/templates/review.html.jinja",
        title=text(message("review.of", game=game.name)),
        language=language,
        chart=charts.lines(text(message("review.chart")), steps, lines),
        columns=COLUMNS,
        standings=standings(summary),
        notes=notes(summary),
        highlights=highlights(reviews, summary),
        reviews=reviews,
        text=text,
        round_title=round_title,
        explanation=explanation,
        percent=percent,
        odds_chart=charts.odds,
    )
