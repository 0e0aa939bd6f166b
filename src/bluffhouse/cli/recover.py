"""`bluffhouse recover`: the host lets someone in who has neither their device nor their recovery code."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from bluffhouse.cli.serve import Database, database
from bluffhouse.cli.terminal import say
from bluffhouse.core import Message, Refusal, message, names
from bluffhouse.locales import LANGUAGES

if TYPE_CHECKING:
    from bluffhouse.server.actions.host import KnownPerson


def command(
    who: Annotated[str, typer.Argument(metavar="NAME", help="Their name, or their id.")], db: Database = None
) -> None:
    """Let someone back into their profile.

    It prints a code, which they type on the page under "Sign in". If nobody has that name, it lists everyone.
    The server can go on running.

    Examples:
      bluffhouse recover North
      bluffhouse recover North --db club.db
    """
    from bluffhouse.server.actions import host
    from bluffhouse.server.storage.engine import beside_server, shown

    with beside_server(database(db)) as transaction:
        everyone = host.list_people(transaction)
    if not everyone:
        raise Refusal(message("recover.nobody", db=shown(database(db))))
    matches = [each for each in everyone if _is_meant(each, who)]
    for person in matches or everyone:
        say(_description(person))
    if not matches:
        raise Refusal(message("recover.unknown", name=names.line(who)))
    if len(matches) > 1:
        raise Refusal(message("recover.several", n=len(matches), id=matches[0].id))
    with beside_server(database(db)) as transaction:
        code = host.let_in(transaction, matches[0].id)
    say(message("recover.code", code=code))


def _is_meant(person: "KnownPerson", who: str) -> bool:
    """Say whether what the host typed is a person's id, or their name in any case and any language."""
    called = {person.name or _animal(person).text(language) for language in LANGUAGES}
    return who == person.id or any(names.look_alike(who.casefold(), name.casefold()) for name in called)


def _animal(person: "KnownPerson") -> Message:
    """Give the name that someone goes by until they give one: that of their portrait's animal."""
    return message(f"portrait.{person.portrait}") if person.portrait else message("recover.nameless")


def _description(person: "KnownPerson") -> Message:
    """Describe a person in one line, by which the host can tell two of the same name apart."""
    name = person.name or _animal(person)
    if not person.games:
        return message("recover.newcomer", id=person.id, name=name)
    day = datetime.fromtimestamp(person.last_played_at).strftime("%Y-%m-%d")
    return message("recover.person", id=person.id, name=name, n=person.games, day=day)
