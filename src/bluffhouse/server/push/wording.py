"""The words of a notification, in its reader's language."""

from bluffhouse.locales import Message, message
from bluffhouse.server.push.delivery import Notification
from bluffhouse.server.tables.news import News
from bluffhouse.server.tables.table import Table

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
SHORTEST_KEEP_SECONDS = HOUR


def of_news(news: News, table: Table, reader_id: int, language: str) -> Notification:
    """Word a piece of news for one player. Below it stand the game and the other people, to tell which."""
    title = message(f"news.{news.kind}", time=_duration(news.seconds or 0)).text(language)
    others = [person.name for person in table.seated_people() if person.id != reader_id]
    body = message("news.table" if others else "news.table-of-bots", game=table.game, names=others)
    keep_seconds = max(table.clock or 7 * DAY, news.seconds or 0, SHORTEST_KEEP_SECONDS)
    return Notification(title, body.text(language), table.id, round(keep_seconds))


def of_trial(language: str) -> Notification:
    """Word the notification by which a person tries out whether notifications reach them."""
    title, body = message("news.trial"), message("news.trial-about")
    return Notification(title.text(language), body.text(language), None, MINUTE)


def _duration(seconds: float) -> Message:
    """Word a length of time roughly, in the largest unit of which it has two or more."""
    for unit, size in (("days", DAY), ("hours", HOUR), ("minutes", MINUTE)):
        if seconds >= 2 * size:
            return message(f"news.{unit}", n=round(seconds / size))
    return message("news.seconds", n=max(0, round(seconds)))
