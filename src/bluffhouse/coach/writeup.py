"""A review in words, for the terminal and for a page of its own."""

from collections.abc import Callable, Iterator, Sequence

from bluffhouse.coach import charts, report
from bluffhouse.coach.judgement import Judgement
from bluffhouse.coach.report import Html, tag
from bluffhouse.coach.review import RoundReview, Summary
from bluffhouse.coach.teacher import percent
from bluffhouse.core import Game, Message, message
from bluffhouse.core.names import distinct, isolated

FAULTS = ("inaccuracy", "mistake", "blunder")
COLUMNS = ("player", "accuracy", "decisions", *FAULTS)


def explanation(decision: Judgement) -> Iterator[Message]:
    yield decision.lead
    yield from decision.reasons
    mix = [message("review.share", move=option.label, n=percent(option.share)) for option in decision.mix]
    yield message("review.mix", mix=mix)


def round_title(number: int) -> Message:
    return message("round.number", round=number) if number else message("review.opening")


def standings(summary: Summary) -> list[list[Message | str]]:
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
    """By paragraph."""
    return [*([note] for note in summary.notes), *([*read.evidence, read.punish] for read in summary.reads)]


def highlights(reviews: Sequence[RoundReview], summary: Summary) -> dict[str, list[Judgement]]:
    """Under the key of each heading, its decisions."""
    by_ply = {decision.ply: decision for review in reviews for decision in review.decisions}
    found = {
        "review.costliest": summary.costliest,
        "review.bluff": [] if summary.bluff is None else [summary.bluff],
    }
    return {key: [by_ply[ply] for ply in plies] for key, plies in found.items() if plies}


def html(
    game: Game, reviews: Sequence[RoundReview], summary: Summary, names: Sequence[str], language: str
) -> str:
    names = [isolated(name) for name in distinct(names)]

    def text(what: Message | str) -> str:
        return what if isinstance(what, str) else what.text(language, names)

    chances = [reviews[0].before, *(review.after for review in reviews)]
    lines = [(text(message("name", seat=seat)), [each[seat] for each in chances]) for seat in game.seats]
    return report.page(
        text(message("review.of", game=game.name)),
        language,
        tag("h2", title := text(message("review.chart"))),
        charts.lines(title, ["", *(review.round or "" for review in reviews)], lines),
        report.table(
            (text(message(f"review.column.{key}")) for key in COLUMNS),
            (map(text, row) for row in standings(summary)),
        ),
        (tag("p", " ".join(map(text, note))) for note in ([message("review.method")], *notes(summary))),
        (
            [tag("h2", text(message(key))), [_details(each, text, is_highlight=True) for each in decisions]]
            for key, decisions in highlights(reviews, summary).items()
        ),
        (
            [tag("h2", text(round_title(review.round))), [_details(each, text) for each in review.decisions]]
            for review in reviews
        ),
    )


def _details(decision: Judgement, text: Callable[[Message], str], is_highlight: bool = False) -> Html:
    title = [f"{text(round_title(decision.round))} · " * is_highlight, text(decision.headline)]
    return tag(
        "details",
        tag("summary", title if decision.grade == "fine" else tag("strong", title)),
        (tag("p", text(line)) for line in explanation(decision)),
        (
            report.table(
                map(text, (each.option.label, message("review.how-often"), message("review.then"))),
                ([text(it.event), f"{it.chance:.0%}", f"{it.value:.0%}"] for it in each.endings),
            )
            for each in decision.breakdowns
        ),
        (charts.odds(text(picture.title), picture.odds) for picture in decision.pictures),
        **({"open": ""} if is_highlight else {}),
    )
