"""How far each table has got, noted outside the journal, so that a journal that has lost its end is known."""

import hashlib
import os
import sqlite3
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

_FOLDER = "progress"


class Progress(NamedTuple):
    """A point in a table's history. A later one compares as greater."""

    edition: int = 0
    seq: int = 0


def stored(database: sqlite3.Connection) -> dict[str, tuple[str, Progress]]:
    """Give each table's title and last entry, by its world. An older format has no editions."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if not version:
        return {}
    rows = database.execute(
        f"SELECT world, title, {'edition' if version >= 3 else 0},"
        " (SELECT coalesce(max(seq), 0) FROM journal WHERE table_id = id) FROM tables"
    )
    return {world: (title or world, Progress(edition, seq)) for world, title, edition, seq in rows}


def note(data_dir: Path, world: str, progress: Progress) -> None:
    """Note how far a table has got. A note that is late or missing is harmless, so it is not synced."""
    path = _path(data_dir, world)
    with suppress(OSError):
        try:
            file = os.open(path, os.O_WRONLY | os.O_CREAT, 0o600)
        except FileNotFoundError:
            path.parent.mkdir()
            file = os.open(path, os.O_WRONLY | os.O_CREAT, 0o600)
        try:
            # Of one length and written in place, so that a reader never finds it empty.
            os.write(file, f"{progress.edition:020} {progress.seq:020} {world}".encode())
        finally:
            os.close(file)


def noted(data_dir: Path) -> dict[str, Progress]:
    """Read the notes, by world. One that cannot be read tells nothing."""
    found = {}
    for path in (data_dir / _FOLDER).glob("*"):
        with suppress(OSError, ValueError):
            edition, seq, world = path.read_bytes().decode().split(" ", 2)
            if path == _path(data_dir, world):
                found[world] = Progress(int(edition), int(seq))
    return found


def forget(data_dir: Path) -> None:
    """Drop every note, once the GM has chosen which journal to go on with."""
    for world in noted(data_dir):
        _path(data_dir, world).unlink(missing_ok=True)


def edition_after(*editions: int) -> int:
    """Make a new edition. It follows the clock, so that it also outranks those of a lost journal."""
    return max(time.time_ns() // 1_000_000, max(editions, default=0) + 1)


def shortfall(title: str, has: Progress, had: Progress) -> str:
    """Say in a sentence what a table has lost."""
    if has.edition == had.edition or not has.seq:
        return f'The journal of "{title}" ends at entry {has.seq}, but play had reached entry {had.seq}.'
    return f'The journal of "{title}" is an older one than was last played with.'


@lru_cache(maxsize=1024)
def _path(data_dir: Path, world: str) -> Path:
    return data_dir / _FOLDER / hashlib.sha256(world.encode()).hexdigest()[:16]
