"""What the commands share."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click
from platformdirs import user_data_path

from savage_bridge.chat.language import LANGUAGES
from savage_bridge.chat.sentences import mistake_text
from savage_bridge.journal.database import FILE_NAME, JournalError, open_database
from savage_bridge.journal.history import TableInfo, find_table, tables
from savage_bridge.rules_file import read_rules
from savage_bridge.server.serve import CannotListen
from savage_rules.referee.events import RulesRead

DEFAULT_PORT = 8730

host = click.option(
    "--host", default="127.0.0.1", show_default=True, help="The address that the server listens on."
)
port = click.option(
    "--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, help="Its port."
)
data_dir = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: user_data_path("savage-bridge", appauthor=False),
    show_default="your data folder",
    help="Where the journal and the pairings are kept.",
)
language = click.option("--language", type=click.Choice(LANGUAGES), default="en", show_default=True)
table = click.option(
    "--table",
    metavar="NAME",
    show_default="the one played last",
    help="Its title, or its number in `tables`.",
)


@contextmanager
def explained() -> Iterator[None]:
    """Trouble with the machine is a message, not a traceback."""
    try:
        yield
    except (JournalError, CannotListen) as error:
        raise click.ClickException(str(error)) from error
    except sqlite3.Error as error:
        raise click.ClickException(f"The journal cannot be used: {error}") from error


@contextmanager
def journal(folder: Path) -> Iterator[sqlite3.Connection]:
    """One that exists: a mistyped folder must not become a new, empty one."""
    if not (folder / FILE_NAME).is_file():
        raise click.ClickException(f"There is no journal in {folder}. Give the server's --data-dir.")
    with explained(), closing(open_database(folder)) as database:
        yield database


def chosen_table(database: sqlite3.Connection, name: str | None) -> TableInfo:
    found = find_table(database, name)
    if name is None and len(tables(database)) > 1:
        click.echo(f"Table {found.id}, {found.title}, was played last. --table names another.", err=True)
    return found


def write(content: bytes, path: Path | None) -> None:
    """As bytes, so that no console's code page comes between."""
    if not path:
        click.echo(content, nl=False)
        return
    try:
        path.write_bytes(content)
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}") from error


class BadFile(click.ClickException):
    exit_code = 2


def house_rules(path: Path) -> RulesRead:
    file = read_rules(path)
    if file.mistakes:
        raise BadFile(
            "\n  ".join([f"{path} cannot be used.", *(mistake_text("en", one) for one in file.mistakes)])
        )
    return file
