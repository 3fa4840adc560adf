"""This module copies the journal while it is in use, and puts a copy back."""

import secrets
import sqlite3
import tempfile
from collections.abc import Mapping
from contextlib import closing
from datetime import datetime
from pathlib import Path

from savage_bridge.journal import history, progress
from savage_bridge.journal.database import (
    FILE_NAME,
    JournalError,
    copy_database,
    is_sound,
    open_database,
    reading,
    sole_server,
)

_SIDE_FILES = ("", "-wal", "-shm")


def back_up(database: sqlite3.Connection, path: Path) -> None:
    """Copy the journal to a file, which appears only once it is whole and checked."""
    if path.exists():
        raise JournalError(f"{path} exists already, and was left as it is. Give another name.")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            copy = Path(folder) / FILE_NAME
            copy_database(database, copy)
            with reading(copy) as copied:
                if not is_sound(copied):
                    raise JournalError("The journal is damaged, so no backup was made.")
            copy.chmod(0o600)
            copy.replace(path)
    except OSError as error:
        raise JournalError(f"Cannot write {path}: {error.strerror}") from error


def restore(backup: Path, data_dir: Path) -> Path | None:
    """Put a backup in the journal's place, and return where the journal that it replaced now is."""
    with sole_server(data_dir), tempfile.TemporaryDirectory(dir=data_dir) as folder:
        _prepare(backup, Path(folder), progress.noted(data_dir))
        aside = data_dir / f"journal.replaced-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"
        had_one = (data_dir / FILE_NAME).exists()
        olds = ((data_dir / f"{FILE_NAME}{suffix}", Path(f"{aside}{suffix}")) for suffix in _SIDE_FILES)
        _rename_all(
            [*(pair for pair in olds if pair[0].exists()), (Path(folder) / FILE_NAME, data_dir / FILE_NAME)]
        )
        progress.forget(data_dir)
    return aside if had_one else None


def carry_on(data_dir: Path) -> list[tuple[str, int]]:
    """Accept what the journal has lost. Returns the title and last entry of each table that was behind."""
    with sole_server(data_dir), closing(open_database(data_dir, verify=True, even_behind=True)) as database:
        stored, behind = progress.stored(database), []
        with database:
            for world, had in progress.noted(data_dir).items():
                title, has = stored.get(world, (world, progress.Progress()))
                if has < had:
                    _begin_edition(database, world, had)
                    behind.append((title, has.seq))
        progress.forget(data_dir)
    return behind


def rescue(database: sqlite3.Connection, data_dir: Path) -> Path | None:
    """Save a journal whose files are gone from under its connection, if it can still be read whole."""
    path = data_dir / f"journal.rescued-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        back_up(database, path)
    except (OSError, sqlite3.Error, JournalError):
        return None
    return path


def _begin_edition(database: sqlite3.Connection, world: str, had: progress.Progress) -> None:
    """Begin a new edition. Sheets and chat remember the lost part's ids, and would skip new ones."""
    for table_id, edition in database.execute(
        "SELECT id, edition FROM tables WHERE world = ?", (world,)
    ).fetchall():
        database.execute(
            "UPDATE tables SET salt = ?, edition = ? WHERE id = ?",
            (secrets.token_hex(8), progress.edition_after(edition, had.edition), table_id),
        )
        database.execute("DELETE FROM outbox WHERE table_id = ?", (table_id,))


def _rename_all(moves: list[tuple[Path, Path]]) -> None:
    """Rename all the files or none. Windows will not rename one that another program has open."""
    for done, (old, new) in enumerate(moves):
        try:
            old.rename(new)
        except OSError as error:
            for was, now in reversed(moves[:done]):
                now.rename(was)
            raise JournalError(
                f"Cannot replace the journal: {error.strerror}. Close what has it open."
            ) from error


def _prepare(backup: Path, folder: Path, noted: Mapping[str, progress.Progress]) -> None:
    """Make a copy in today's format, in which every table is known to open."""
    try:
        with reading(backup) as source:
            source.execute("SELECT count(*) FROM tables, (SELECT 1 FROM journal LIMIT 1)")
            copy_database(source, folder / FILE_NAME)
        with closing(open_database(folder, verify=True)) as database, database:
            for table in history.tables(database):
                history.state_at(database, table.id)
                _begin_edition(database, table.world, noted.get(table.world, progress.Progress()))
    except (sqlite3.Error, JournalError) as error:
        problem = str(error).replace(str(folder / FILE_NAME), "It")
        raise JournalError(
            f"{backup} is not a backup that can be used, so nothing was changed. {problem}"
        ) from error
