"""The `savage-bridge` command."""

import asyncio
import io
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

import click
from platformdirs import user_data_path

from savage_bridge import __version__
from savage_bridge.journal.credentials import CODE_MINUTES, Credentials
from savage_bridge.journal.database import JournalError, open_database, sole_server
from savage_bridge.scenarios.check import check_files
from savage_bridge.server import serve as serving
from savage_bridge.server.app import make_app
from savage_bridge.server.judging import SecureDice
from savage_bridge.server.login import login_link

DEFAULT_PORT = 8730

_host = click.option(
    "--host", default="127.0.0.1", show_default=True, help="The address that the server listens on."
)
_port = click.option(
    "--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, help="Its port."
)
_data_dir = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: user_data_path("savage-bridge", appauthor=False),
    show_default="your data folder",
    help="Where the journal and the pairings are kept.",
)

_BANNER = """\
Savage Bridge {version} is running at {url}

Try it without Foundry, at the practice table:
  {login}

Connect Foundry:
  1. Add-on Modules > Install Module > Manifest URL: {url}/module/module.json
  2. Enable Savage Bridge in your world, and click its light above the player list.
  3. Server address: {url}
     Pairing code:   {code}   (works once, for {minutes} minutes; `savage-bridge pair` makes another)

Data: {data_dir}
Ctrl+C stops the server.
"""


@click.group()
@click.version_option(__version__)
def main() -> None:
    """An unofficial referee for Savage Worlds games in Foundry VTT."""
    for stream in (sys.stdout, sys.stderr):
        # A Cyrillic name must not crash a console that cannot show it.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


@main.command()
@_host
@_port
@_data_dir
@click.option(
    "--allow-host", multiple=True, metavar="NAME", help="Another name by which the pages may be opened."
)
def serve(host: str, port: int, data_dir: Path, allow_host: tuple[str, ...]) -> None:
    """Run the server, and print how to connect to it."""
    serving.configure_logs()
    with _explained(), sole_server(data_dir), closing(open_database(data_dir, verify=True)) as database:

        def announce(bound_port: int) -> None:
            credentials, url = Credentials(database), _url(host, bound_port)
            login, code = login_link(url, credentials.new_login()), credentials.new_code()
            values = {"version": __version__, "url": url, "login": login, "code": code, "data_dir": data_dir}
            click.echo(_BANNER.format(**values, minutes=CODE_MINUTES))

        with suppress(KeyboardInterrupt):
            asyncio.run(
                serving.serve(make_app(database, SecureDice(), (host, *allow_host)), host, port, announce)
            )


@main.command()
@_host
@_port
@_data_dir
def pair(host: str, port: int, data_dir: Path) -> None:
    """Make another pairing code, and another login link. The server may be running."""
    with _explained(), closing(open_database(data_dir)) as database:
        credentials = Credentials(database)
        click.echo(f"Pairing code: {credentials.new_code()}   (works once, for {CODE_MINUTES} minutes)")
        click.echo(f"Practice table: {login_link(_url(host, port), credentials.new_login())}")


@main.command()
@_data_dir
def pairings(data_dir: Path) -> None:
    """List the paired browsers."""
    with _explained(), closing(open_database(data_dir)) as database:
        found = Credentials(database).pairings()
    for pairing in found:
        when = datetime.fromtimestamp(pairing.created)
        click.echo(f"{pairing.id}  {when:%Y-%m-%d %H:%M}  {pairing.origin}  {pairing.world}")
    if not found:
        click.echo("Nothing is paired.")


@main.command()
@click.argument("pairing_id", metavar="[ID]", required=False)
@click.option("--all", "everything", is_flag=True, help="Revoke every pairing, code and login.")
@_data_dir
def revoke(pairing_id: str | None, everything: bool, data_dir: Path) -> None:
    """End a pairing, by the id that `pairings` shows. A connected tab is cut off within seconds."""
    if bool(pairing_id) == everything:
        raise click.UsageError("Give an id from `savage-bridge pairings`, or --all.")
    with _explained(), closing(open_database(data_dir)) as database:
        if not pairing_id:
            Credentials(database).revoke_all()
        elif not Credentials(database).revoke(pairing_id):
            raise click.ClickException(
                f"There is no pairing {pairing_id}. `savage-bridge pairings` lists them."
            )
    click.echo("Revoked.")


@main.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line per step.")
def check(files: tuple[Path, ...], as_json: bool) -> None:
    """Play scenario files. Exits with 0 if all expectations hold, 1 if not, and 2 for a bad file."""
    sys.exit(check_files(files, as_json=as_json))


@contextmanager
def _explained() -> Iterator[None]:
    """Trouble with the machine is a message, not a traceback."""
    try:
        yield
    except (JournalError, serving.CannotListen) as error:
        raise click.ClickException(str(error)) from error
    except sqlite3.Error as error:
        raise click.ClickException(f"The journal cannot be used: {error}") from error


def _url(host: str, port: int) -> str:
    reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{reachable}]:{port}" if ":" in reachable else f"http://{reachable}:{port}"
