"""Waiting for another program's hold on the journal, without holding up the event loop."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from typing import TypeVar

PATIENCE_SECONDS = 5.0

_RETRY_SECONDS = 0.02
_BRIEF_WAIT_MS = 50

Result = TypeVar("Result")


def wait_only_briefly(database: sqlite3.Connection) -> None:
    """Shorten SQLite's own wait for a lock, during which the event loop stands still."""
    database.execute(f"PRAGMA busy_timeout = {_BRIEF_WAIT_MS}")


def at_once(database: sqlite3.Connection, write: Callable[[], Result]) -> Result:
    """Make the write, or raise sqlite3.OperationalError without waiting if the journal is locked."""
    database.execute("PRAGMA busy_timeout = 0")
    try:
        return write()
    finally:
        wait_only_briefly(database)


async def patiently(database: sqlite3.Connection, write: Callable[[], Result]) -> Result:
    """Make a write of one transaction, trying again for some seconds while the journal is locked."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return at_once(database, write)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        await asyncio.sleep(_RETRY_SECONDS)
