"""Opening the journal file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

FORMAT_VERSION = 1
FILE_NAME = "journal.sqlite3"

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS tables (
    id INTEGER PRIMARY KEY,
    world TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    salt TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS journal (
    table_id INTEGER NOT NULL REFERENCES tables,
    seq INTEGER NOT NULL,
    event_id TEXT NOT NULL,
    at REAL NOT NULL,
    event TEXT NOT NULL,
    dice TEXT NOT NULL,
    entries TEXT NOT NULL,
    PRIMARY KEY (table_id, seq)
);
CREATE INDEX IF NOT EXISTS journal_by_event ON journal (table_id, event_id);
CREATE TABLE IF NOT EXISTS checkpoints (
    table_id INTEGER PRIMARY KEY REFERENCES tables,
    seq INTEGER NOT NULL,
    state TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS outbox (
    table_id INTEGER NOT NULL REFERENCES tables,
    seq INTEGER NOT NULL,
    frame TEXT NOT NULL,
    PRIMARY KEY (table_id, seq)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS credentials (
    hash TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    world TEXT NOT NULL,
    origin TEXT NOT NULL,
    created REAL NOT NULL,
    expires REAL
);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class JournalError(Exception):
    """The journal cannot be used. The message is for the person who started the server."""


def open_database(data_dir: Path, *, verify: bool = False) -> sqlite3.Connection:
    path = data_dir / FILE_NAME
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        database = sqlite3.connect(path)
    except (OSError, sqlite3.Error) as error:
        raise JournalError(f"Cannot use the data folder {data_dir}: {error}") from error
    try:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise JournalError(
                f"{path} was written by a newer Savage Bridge. Update, or use another --data-dir."
            )
        (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone() if verify else ("ok",)
        if verdict != "ok":
            raise sqlite3.DatabaseError("it is damaged")
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
        if version == 0:
            database.executescript(_SCHEMA)
    except sqlite3.Error as error:
        database.close()
        raise JournalError(
            f"Cannot read {path}: {error}. It was left as it is. Restore a copy, or move it away."
        ) from error
    except JournalError:
        database.close()
        raise
    return database


@contextmanager
def sole_server(data_dir: Path) -> Iterator[None]:
    """Hold the data folder. SQLite's lock works on every system, and dies with the process."""
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(data_dir / "server.lock", timeout=0.5)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise JournalError(
                f"Another server is using {data_dir}. Stop it, or choose another --data-dir."
            ) from error
        raise JournalError(f"Cannot use the data folder {data_dir}: {error}") from error
    with closing(lock):
        yield
