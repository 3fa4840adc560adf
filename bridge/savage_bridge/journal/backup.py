"""Copying the journal while it is in use, and putting a copy back."""

import secrets
import sqlite3
import tempfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

from savage_bridge.journal import history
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
    """The file appears only once it is whole and checked."""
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
    """Returns where the journal that it replaced now is."""
    with sole_server(data_dir), tempfile.TemporaryDirectory(dir=data_dir) as folder:
        _prepare(backup, Path(folder))
        aside = data_dir / f"journal.replaced-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"
        had_one = (data_dir / FILE_NAME).exists()
        olds = ((data_dir / f"{FILE_NAME}{suffix}", Path(f"{aside}{suffix}")) for suffix in _SIDE_FILES)
        _rename_all(
            [*(pair for pair in olds if pair[0].exists()), (Path(folder) / FILE_NAME, data_dir / FILE_NAME)]
        )
    return aside if had_one else None


def _rename_all(moves: list[tuple[Path, Path]]) -> None:
    """Or none: Windows will not rename a file that another program has open."""
    for done, (old, new) in enumerate(moves):
        try:
            old.rename(new)
        except OSError as error:
            for was, now in reversed(moves[:done]):
                now.rename(was)
            raise JournalError(
                f"Cannot replace the journal: {error.strerror}. Close what has it open."
            ) from error


def _prepare(backup: Path, folder: Path) -> None:
    """A copy in today's format, in which every table is known to open."""
    try:
        with reading(backup) as source:
            source.execute("SELECT count(*) FROM tables, (SELECT 1 FROM journal LIMIT 1)")
            copy_database(source, folder / FILE_NAME)
        with closing(open_database(folder, verify=True)) as database, database:
            for table in history.tables(database):
                history.state_at(database, table.id)
                # Sheets and chat remember the ids of what was done after the backup, and would skip new ones.
                database.execute("UPDATE tables SET salt = ? WHERE id = ?", (secrets.token_hex(8), table.id))
            database.execute("DELETE FROM outbox")
    except (sqlite3.Error, JournalError) as error:
        problem = str(error).replace(str(folder / FILE_NAME), "It")
        raise JournalError(
            f"{backup} is not a backup that can be used, so nothing was changed. {problem}"
        ) from error
