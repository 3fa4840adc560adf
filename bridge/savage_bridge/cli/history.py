"""Reading what has been played."""

import locale
import sqlite3
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import click

from savage_bridge.cli import options
from savage_bridge.journal import backup as backups, history
from savage_bridge.journal.past import Past
from savage_bridge.reports.export import scenario_of
from savage_bridge.reports.ledger_csv import ledger_csv
from savage_bridge.reports.replay import replay_stored
from savage_bridge.reports.replay_words import finding, verdict
from savage_bridge.reports.ruling_index import RulingIndex
from savage_bridge.rules_file import chosen_by
from savage_bridge.server.serve import configure_logs
from savage_rules.engine.line import Line
from savage_rules.engine.registry import KINDS
from savage_rules.features.export import NOT_EXPORTABLE, Exportable

_LONG_REPLAY = 500


@click.command()
@options.data_dir
def tables(data_dir: Path) -> None:
    """List the tables, the one played last first."""
    with options.journal(data_dir) as database:
        for table in history.tables(database):
            when = (
                f"{datetime.fromtimestamp(table.played):%Y-%m-%d %H:%M}" if table.played else "never played"
            )
            title = f"{table.title}  (removed)" if table.removed else table.title
            click.echo(f"{table.id:>3}  {when:16}  {table.events:>7} events  {title}")


@click.command()
@click.argument("ruling", metavar="[N]", required=False)
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="The file to write.")
@click.option("--anonymous", is_flag=True, help="Replace the names in a ruling's scenario.")
@options.language
@click.option(
    "--delimiter", type=click.Choice([",", ";"]), show_default="what this computer's spreadsheets expect"
)
@options.table
@options.data_dir
def export(
    ruling: str | None,
    output: Path | None,
    anonymous: bool,
    language: str,
    delimiter: str | None,
    table: str | None,
    data_dir: Path,
) -> None:
    """Write the campaign's ledger as CSV, or ruling number N as a scenario."""
    ref = Line(ruling).ref(bare=True) if ruling else None
    if (ruling or anonymous) and not ref:
        raise click.UsageError("Give a ruling's number, such as 12 or S3. The file to write goes after -o.")
    with options.journal(data_dir) as database:
        table_id = options.chosen_table(database, table).id
        if ref:
            options.write(_scenario(Past(database, table_id), ref.number, anonymous).encode(), output)
        else:
            options.write(
                ledger_csv(history.pages(database, table_id), language, delimiter or _list_separator()),
                output,
            )


@click.command()
@click.option(
    "--rules",
    "rules_file",
    type=click.Path(path_type=Path),
    help="Ask what this house-rules file would have changed.",
)
@click.option(
    "--session", metavar="WHEN", help="Only one session: last, a weekday, or its date as 2026-12-18."
)
@click.option("--fight", type=click.IntRange(1), help="Only one fight, by its number in the console.")
@options.language
@options.table
@options.data_dir
def replay(
    rules_file: Path | None,
    session: str | None,
    fight: int | None,
    language: str,
    table: str | None,
    data_dir: Path,
) -> None:
    """Judge a table's events again with the same dice. Without --rules, a difference exits with 1."""
    if session and fight:
        raise click.UsageError("Give --session or --fight, not both.")
    configure_logs()
    rules = chosen_by(options.house_rules(rules_file)) if rules_file else None
    with options.journal(data_dir) as database:
        info = options.chosen_table(database, table)
        seqs = _span(database, info.id, session, fight) if session or fight else range(1, info.events + 1)
        found = replay_stored(database, info.id, seqs, rules, _progress())
    for one in (finding(difference, language) for difference in found.differences):
        click.echo(f"{datetime.fromtimestamp(one.at):%Y-%m-%d %H:%M}  {one.title}")
        click.echo(f"  - {one.before}\n  + {one.after}")
        for line in filter(
            None, ["; ".join(f"{label} {old} → {new}" for label, old, new in one.changes), one.note]
        ):
            click.echo(f"    {line}")
    click.echo(verdict(found, language, other_rules=rules is not None))
    sys.exit(bool(found.differences) and not rules)


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@options.data_dir
def backup(file: Path | None, data_dir: Path) -> None:
    """Copy the journal and the pairings to one file. A game may be running."""
    name = f"savage-bridge-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite3"
    path = file / name if file and file.is_dir() else file or Path(name)
    with options.journal(data_dir) as database:
        backups.back_up(database, path)
    click.echo(f"Wrote {path}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@options.data_dir
def restore(file: Path, data_dir: Path) -> None:
    """Put a backup in the journal's place. Stop the server first."""
    with options.explained():
        replaced = backups.restore(file, data_dir)
    click.echo(f"Restored {file}, with the pairings that it had.")
    if replaced:
        click.echo(f"The journal that it replaced is now {replaced}.")


@click.command()
@options.data_dir
def carry_on(data_dir: Path) -> None:
    """Go on with a journal that has lost its latest entries. Stop the server first."""
    options.require_journal(data_dir)
    with options.explained():
        behind = backups.carry_on(data_dir)
    for title, seq in behind:
        click.echo(f'"{title}" goes on from entry {seq}. What was ruled after it is forgotten.')
    click.echo(
        "Start the server again." if behind else "No table is known to be behind. Nothing was changed."
    )


def _scenario(past: Past, number: str, anonymous: bool) -> str:
    found = past.find(number)
    if not found:
        raise click.ClickException(f"This table has no ruling #{number}.")
    if not isinstance(found[1], Exportable):
        raise click.ClickException(NOT_EXPORTABLE.format(number=number, kind=KINDS[found[1].kind].title))
    return scenario_of(found[1], past.state_after(found[0]).ledger, past.origin_of, anonymous=anonymous)


def _span(database: sqlite3.Connection, table_id: int, session: str | None, fight: int | None) -> range:
    index = RulingIndex(table_id)
    index.catch_up(database)
    if fight:
        if fight not in index.fights:
            raise click.ClickException(f"There is no fight {fight}. This table has had {len(index.fights)}.")
        return index.fights[fight].seqs
    began = [(datetime.fromtimestamp(span.began), span) for span in reversed(index.sessions)]
    for when, span in began:
        if (session or "").casefold() in ("last", f"{when:%Y-%m-%d}", f"{when:%A}".casefold()):
            return span.seqs
    dates = ", ".join(f"{when:%Y-%m-%d}" for when, _ in began[:10]) or "none"
    raise click.ClickException(f'No session is "{session}". The latest began on: {dates}.')


def _progress() -> Callable[[int, int], None]:
    """On a terminal, one line that counts up. In a file or a pipe, a line for each tenth."""
    on_terminal = sys.stderr.isatty()

    def show(done: int, total: int) -> None:
        if total >= _LONG_REPLAY and (done == total or done % (100 if on_terminal else total // 10) == 0):
            click.echo(
                f"{chr(13) * on_terminal}Replayed {done} of {total} events",
                err=True,
                nl=done == total or not on_terminal,
            )

    return show


def _list_separator() -> str:
    """Where the comma is the decimal mark, as in Russia, spreadsheets split on semicolons."""
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
    return ";" if locale.localeconv()["decimal_point"] == "," else ","
