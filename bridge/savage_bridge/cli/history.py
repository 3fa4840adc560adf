"""Reading what has been played."""

import locale
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import click

from savage_bridge.chat.language import LANGUAGES
from savage_bridge.cli import options
from savage_bridge.journal import history
from savage_bridge.reports.ledger_csv import ledger_csv


@click.command()
@options.data_dir
def tables(data_dir: Path) -> None:
    """List the tables, the one played last first."""
    with options.journal(data_dir) as database:
        for table in history.tables(database):
            when = (
                f"{datetime.fromtimestamp(table.played):%Y-%m-%d %H:%M}" if table.played else "never played"
            )
            click.echo(f"{table.id:>3}  {when:16}  {table.events:>7} events  {table.title}")


@click.command()
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="The file to write.")
@click.option("--language", type=click.Choice(LANGUAGES), default="en", show_default=True)
@click.option(
    "--delimiter", type=click.Choice([",", ";"]), show_default="what this computer's spreadsheets expect"
)
@options.table
@options.data_dir
def export(
    output: Path | None, language: str, delimiter: str | None, table: str | None, data_dir: Path
) -> None:
    """Write the campaign's ledger as CSV."""
    with options.journal(data_dir) as database:
        pages = history.pages(database, options.chosen_table(database, table).id)
        options.write(ledger_csv(pages, language, delimiter or _list_separator()), output)


def _list_separator() -> str:
    """Where the comma is the decimal mark, as in Russia, spreadsheets split on semicolons."""
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
    return ";" if locale.localeconv()["decimal_point"] == "," else ","
