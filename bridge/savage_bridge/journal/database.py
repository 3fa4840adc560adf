"""Opening the journal file."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

FILE_NAME = "journal.sqlite3"

_FORMAT_1 = """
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
"""
# Every checkpoint is kept, so that any moment of the past is a short way from one.
_FORMAT_2 = """
CREATE TABLE every_checkpoint (
    table_id INTEGER NOT NULL REFERENCES tables,
    seq INTEGER NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (table_id, seq)
);
INSERT INTO every_checkpoint SELECT table_id, seq, packed(CAST(state AS BLOB)) FROM checkpoints;
DROP TABLE checkpoints;
ALTER TABLE every_checkpoint RENAME TO checkpoints;
"""
# An edition begins each time that the GM goes on from an earlier moment, and later ones are greater.
# Events that changed nothing leave no entry, so their ids are kept apart.
_FORMAT_3 = """
ALTER TABLE tables ADD COLUMN edition INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
CREATE TABLE idle_events (
    table_id INTEGER NOT NULL REFERENCES tables,
    event_id TEXT NOT NULL,
    PRIMARY KEY (table_id, event_id)
) WITHOUT ROWID;
"""
# Each leads from the format before it. A new journal goes through them all, so each is always tested.
_MIGRATIONS = (_FORMAT_1, _FORMAT_2, _FORMAT_3)
FORMAT_VERSION = len(_MIGRATIONS)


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
        if verify and not is_sound(database):
            raise sqlite3.DatabaseError("it is damaged")
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
        _migrate(database, version, data_dir)
    except sqlite3.Error as error:
        database.close()
        raise JournalError(
            f"Cannot read {path}: {error}. It was left as it is. Restore a copy, or move it away."
        ) from error
    except JournalError:
        database.close()
        raise
    return database


def is_sound(database: sqlite3.Connection) -> bool:
    return bool(database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))


def packed(state: bytes) -> bytes:
    return zlib.compress(state, 1)


def copy_database(database: sqlite3.Connection, path: Path) -> None:
    """One moment of it, as a single file, whatever is being written meanwhile."""
    with closing(sqlite3.connect(path)) as copy:
        database.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def _migrate(database: sqlite3.Connection, version: int, data_dir: Path) -> None:
    """All or nothing. The journal as it was is kept beside it, for going back to the older program."""
    if 0 < version < FORMAT_VERSION:
        copy_database(database, data_dir / f"journal.format-{version}.sqlite3")
    if version < FORMAT_VERSION:
        database.create_function("packed", 1, packed)
        steps = "".join(_MIGRATIONS[version:])
        database.executescript(f"BEGIN IMMEDIATE; {steps} PRAGMA user_version = {FORMAT_VERSION}; COMMIT;")


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection of its own, for a long read on another thread."""
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA query_only = ON")
        yield database


def path_of(database: sqlite3.Connection) -> Path:
    return Path(database.execute("PRAGMA database_list").fetchone()[2])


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
