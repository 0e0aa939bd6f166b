"""`bluffhouse serve`: the page and the HTTP API."""

import ipaddress
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from bluffhouse import records
from bluffhouse.cli.terminal import say
from bluffhouse.core import Refusal, message
from bluffhouse.core.errors import quoted
from bluffhouse.server.settings import Settings

PORT = 8613  # Always the same, since browsers keep their seats by address.


def _setting(
    name: str, metavar: str | None, help: str, min: int | None = None, max: int | None = None
) -> object:
    """Declare a flag that can also be set in the environment, as `BLUFFHOUSE_KEEP_DAYS` for `--keep-days`."""
    variable = f"BLUFFHOUSE_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", metavar=metavar, help=help, envvar=variable, min=min, max=max)


Database = Annotated[
    str | None,
    _setting("db", "PATH_OR_URL", "A SQLite file, or a postgresql:// URL. Default: in your data folder."),
]


def database(given: str | None) -> str:
    """Give the place of the database: the one that was asked for, or else a file in the data folder."""
    from platformdirs import user_data_path

    return given or str(user_data_path("bluffhouse") / "bluffhouse.db")


def command(
    host: Annotated[
        str, _setting("host", "ADDRESS", "Where to listen. 0.0.0.0 lets the whole network in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, _setting("port", "N", "Browsers keep their seats by address, so keep to one.", min=0, max=65535)
    ] = PORT,
    db: Database = None,
    public_url: Annotated[
        str | None, _setting("public-url", "URL", "The address that players use, behind your own proxy.")
    ] = None,
    proxy: Annotated[
        str, _setting("proxy", "A,B", "Addresses or networks whose X-Forwarded-For names the client.")
    ] = ",".join(Settings.proxies),
    rules: Annotated[Path | None, _setting("rules", "FILE", "House rules for new tables, as TOML.")] = None,
    bot: Annotated[
        list[str] | None, _setting("bot", "MODULE:CLASS", "Offer a bot of your own. Once for each bot.")
    ] = None,
    keep_days: Annotated[
        int,
        _setting("keep-days", "N", "Keep idle tables where no game began. 0: for ever.", min=0, max=36500),
    ] = Settings.keep_days,
    allowance: Annotated[
        int, _setting("allowance", "N", "Multiplies each client's limits. 0 lifts them.", min=0, max=10**6)
    ] = 1,
    no_browser: Annotated[bool, _setting("no-browser", None, "Do not open the page.")] = False,
    no_warm_up: Annotated[bool, _setting("no-warm-up", None, "Start the solver on first use.")] = False,
) -> None:
    """Serve the page and the HTTP API.

    Every move is stored before it is answered, so stopping loses no game.

    Examples:
      bluffhouse serve
      bluffhouse serve --host 0.0.0.0 --rules house.toml
      bluffhouse serve --bot own_bot:Honest
      bluffhouse serve --public-url https://example.org/games/ --no-browser
      bluffhouse serve --db postgresql://club@localhost/bluffhouse --port 8614
    """
    if public_url is not None and not _is_web_address(public_url):
        raise Refusal(message("serve.public-url", url=quoted(public_url)))
    host_rules = records.read_rules(rules) if rules else None

    import webbrowser

    from bluffhouse.cli import house_bots
    from bluffhouse.server.http.webserver import web_server
    from bluffhouse.server.monitoring import logs
    from bluffhouse.server.network import listening
    from bluffhouse.server.network.home_network import Network
    from bluffhouse.server.process import capacity
    from bluffhouse.server.process.app import create_app

    own_bots = house_bots.load(bot or ())
    settings = Settings(database(db), host_rules, _networks(proxy), keep_days, allowance, own_bots)
    # A mistyped path makes a new database too, and the host must not take that for the loss of their games.
    is_new = "://" not in settings.db and not Path(settings.db).expanduser().exists()
    listener = listening.listen(host, port)
    port = listener.getsockname()[1]
    network = Network(host, port, public_url, announce=_show_invitation, warn=say)
    logs.start()
    app = create_app(settings, network)
    address = listening.url("127.0.0.1" if listening.is_wildcard(host) else host, port)

    def ready() -> None:
        capacity.tune_interpreter()
        if not no_warm_up:
            app.state.services.solver.compiler.start()
        say(message("serve.ready", url=address), style="bold")
        say(message("serve.new-data" if is_new else "serve.data", db=_where_to_find(settings.db)))
        say(message("serve.how-to-stop"))
        for each in own_bots:
            played, file = sorted({game for game, _ in each.plays}), house_bots.output_path(each.name)
            say(message("house-bot.ready", name=each.name, games=played, file=str(file)))
        if not network.urls():
            say(message("serve.local-only"))
        network.tell_host()
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Being asked to stop is no failure.
    with suppress(KeyboardInterrupt):
        web_server(app, ready).run([listener])


def _where_to_find(db: str) -> str:
    """Give a database's place as a person would look for it: a file's whole path, or a URL cut short."""
    from bluffhouse.server.storage.engine import shown

    return shown(db) if "://" in db else str(Path(db).expanduser().absolute())


def _networks(listed: str) -> tuple[str, ...]:
    """Read the addresses and networks of `--proxy`."""

    def network(text: str) -> str:
        try:
            return str(ipaddress.ip_network(text, strict=False))
        except ValueError:
            raise Refusal(message("serve.proxy", proxy=quoted(text))) from None

    return tuple(map(network, listed.replace(",", " ").split()))


def _is_web_address(url: str) -> bool:
    """Say whether a text will do as `--public-url`: HTTP or HTTPS, a host, and at most a path after it."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and not (parts.query or parts.fragment)


def _show_invitation(urls: list[str], invitation: str) -> None:
    """Print the links for friends, with a QR code.

    The invitation is a secret, so a log gets only the address.
    """
    import segno

    is_watched = sys.stdout.isatty()
    links = [url + invitation * is_watched for url in urls]
    say(message("serve.friends", urls=links), style="bold")
    if is_watched:
        segno.make_qr(links[0]).terminal(compact=True, border=2)
        say(message("invite.check"))
