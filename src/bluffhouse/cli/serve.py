"""`bluffhouse serve`: the page and the HTTP API."""

import sys
import threading
from contextlib import suppress
from typing import Annotated
from urllib.parse import urlsplit

import typer

from bluffhouse import records
from bluffhouse.cli.terminal import RulesFile, say
from bluffhouse.core import Refusal, message
from bluffhouse.core.errors import quoted

PORT = 8613  # Always the same, since browsers keep their seats by address.


def command(
    host: Annotated[
        str, typer.Option(help="0.0.0.0 lets the whole network in from the start.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="Browsers keep seats by address.")] = PORT,
    db: Annotated[
        str | None, typer.Option(metavar="PATH_OR_URL", help="Default: in your data folder.")
    ] = None,
    public_url: Annotated[str | None, typer.Option(help="The address behind a tunnel or proxy.")] = None,
    rules: RulesFile = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
) -> None:
    """Serve the page. Example: `bluffhouse serve --public-url https://example.org/games/`."""
    import webbrowser

    from platformdirs import user_data_path

    from bluffhouse.server import network
    from bluffhouse.server.app import WebServer, create_app

    if public_url is not None and not _is_web_address(public_url):
        raise Refusal(message("serve.public-url", url=quoted(public_url)))
    host_rules = records.read_rules(rules) if rules else None
    listener = network.listen(host, port)
    port = listener.getsockname()[1]
    reach = network.Network(host, port, public_url, announce=_invite)
    app = create_app(db or str(user_data_path("bluffhouse") / "bluffhouse.db"), reach, host_rules)
    address = network.url("127.0.0.1" if network.is_wildcard(host) else host, port)

    def ready() -> None:
        app.state.services.thinker.warm_up()
        say(message("serve.ready", url=address), style="bold")
        if not reach.urls():
            say(message("serve.local-only"))
        reach.tell_host()
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    with suppress(KeyboardInterrupt):
        WebServer(app, ready).run([listener])


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and not (parts.query or parts.fragment)


def _invite(urls: list[str], invitation: str) -> None:
    """An invitation is for the host's eyes, so a log gets only the address."""
    import segno

    is_watched = sys.stdout.isatty()
    links = [url + invitation * is_watched for url in urls]
    say(message("serve.friends", urls=links), style="bold")
    if is_watched:
        segno.make_qr(links[0]).terminal(compact=True, border=2)
        say(message("invite.check"))
