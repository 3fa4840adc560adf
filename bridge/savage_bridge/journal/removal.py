"""This module takes tables off the console's list, and puts them back. No history is ever deleted."""

import sqlite3
from collections.abc import Iterable

from savage_bridge.journal.history import TableInfo


def remove(database: sqlite3.Connection, tables: Iterable[TableInfo]) -> None:
    """Mark the tables as removed, and end their pairings. Pairing a world again brings its table back."""
    with database:
        for table in tables:
            database.execute("UPDATE tables SET removed = 1 WHERE id = ?", (table.id,))
            database.execute("DELETE FROM credentials WHERE kind = 'token' AND world = ?", (table.world,))


def put_back(database: sqlite3.Connection, tables: Iterable[TableInfo]) -> None:
    with database:
        database.executemany("UPDATE tables SET removed = 0 WHERE id = ?", [(table.id,) for table in tables])
