"""Reading a table's whole history. Nothing here writes, so a game may be running."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, TypeAdapter

from savage_bridge.journal.database import JournalError
from savage_bridge.names import fold
from savage_rules.record import record
from savage_rules.referee.events import Event
from savage_rules.referee.ledger import Entry
from savage_rules.referee.state import State

EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])
ENTRIES: TypeAdapter[tuple[Entry, ...]] = TypeAdapter(
    tuple[Annotated[Entry, Field(discriminator="kind")], ...]
)
STATE = TypeAdapter(State)

RolledFace = tuple[str, int, int]
"""Its purpose, the die's sides, and the face."""


@record
class TableInfo:
    id: int
    world: str
    title: str
    events: int
    played: float | None


@record
class Stored:
    seq: int
    at: float
    event: Event
    dice: tuple[RolledFace, ...]
    entries: tuple[Entry, ...]


def tables(database: sqlite3.Connection) -> list[TableInfo]:
    """The one that was played last comes first."""
    rows = database.execute(
        "SELECT id, world, title, coalesce(seq, 0), at FROM tables LEFT JOIN journal"
        " ON table_id = id AND seq = (SELECT max(seq) FROM journal WHERE table_id = id) ORDER BY at DESC, id"
    )
    return [
        TableInfo(id=key, world=world, title=title or world, events=seq, played=at)
        for key, world, title, seq, at in rows
    ]


def find_table(database: sqlite3.Connection, name: str | None) -> TableInfo:
    """By its number, title or world. With no name, the one that was played last."""
    known = tables(database)
    if not known:
        raise JournalError("No table has been played in this data folder.")
    found = [t for t in known if str(t.id) == name] or [
        t
        for t in known
        if name is None or fold(name) in map(fold, (t.title, t.world, t.world.partition(":")[0]))
    ]
    if not found or (name is not None and len(found) > 1):
        choices = ", ".join(f"{table.id} ({table.title})" for table in found or known)
        raise JournalError(
            f'{"Several tables are" if found else "No table is"} called "{name}". Give one of: {choices}'
        )
    return found[0]


def pages(database: sqlite3.Connection, table_id: int, after: int = 0) -> Iterator[Stored]:
    query = "SELECT seq, at, event, dice, entries FROM journal WHERE table_id = ? AND seq > ? ORDER BY seq"
    for expected, (seq, at, event, dice, entries) in enumerate(
        database.execute(query, (table_id, after)), after + 1
    ):
        try:
            if seq != expected:
                raise ValueError("missing")
            faces = tuple((purpose, sides, face) for purpose, sides, face in json.loads(dice))
            page = Stored(
                seq=seq,
                at=at,
                event=EVENT.validate_json(event),
                dice=faces,
                entries=ENTRIES.validate_json(entries),
            )
        except (ValueError, TypeError) as error:
            raise JournalError(
                f"Entry {expected} of this table's journal is damaged. It was left as it is."
            ) from error
        yield page
