"""One table's history. It only grows."""

import json
import secrets
import sqlite3
import time
from collections.abc import Sequence

from savage_bridge.journal.database import packed, path_of
from savage_bridge.journal.history import (
    CHECKPOINT_EVERY,
    ENTRIES,
    EVENT,
    STATE,
    RolledFace,
    TableInfo,
    state_at,
)
from savage_rules.record import record
from savage_rules.referee.events import Event
from savage_rules.referee.ledger import Entry
from savage_rules.referee.state import State


@record
class Page:
    """One event, with all that came of it."""

    seq: int
    event: Event
    dice: Sequence[RolledFace]
    entries: tuple[Entry, ...]
    effects_frame: str | None
    state: State


@record
class Row:
    """A page as text. Making one needs no database, so a large one can be made on another thread."""

    page: Page
    event: str
    entries: str
    checkpoint: bytes | None


def row_of(page: Page) -> Row:
    return Row(
        page=page,
        event=EVENT.dump_json(page.event).decode(),
        entries=ENTRIES.dump_json(page.entries).decode(),
        checkpoint=packed(STATE.dump_json(page.state)) if page.seq % CHECKPOINT_EVERY == 0 else None,
    )


class TableLog:
    def __init__(self, database: sqlite3.Connection, world: str, title: str) -> None:
        self._database = database
        with database:
            database.execute(
                "INSERT INTO tables (world, title, salt) VALUES (?, ?, ?)"
                " ON CONFLICT (world) DO UPDATE SET title = excluded.title",
                (world, title, secrets.token_hex(8)),
            )
        row = database.execute("SELECT id, salt FROM tables WHERE world = ?", (world,)).fetchone()
        self._id: int = row[0]
        self.info = TableInfo(id=self._id, world=world, title=title or world)
        self.path = path_of(database)
        self._confirmed = self._forgotten = 0
        self.salt: str = row[1]
        """Keeps this journal's card ids apart from those that an earlier one left in the same chat."""

    def resume(self) -> tuple[int, State]:
        """The last sequence number and the state, from the checkpoint and the entries after it."""
        return state_at(self._database, self._id)

    def has(self, event_id: str) -> bool:
        return (
            self._select("1 FROM journal WHERE table_id = ? AND event_id = ?", event_id).fetchone()
            is not None
        )

    def commit(self, event_id: str, rows: Sequence[Row]) -> None:
        """All or nothing, and on disk when this returns."""
        with self._database as database:
            self._delete_confirmed()
            for row in rows:
                page = row.page
                database.execute(
                    "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (
                        self._id,
                        page.seq,
                        event_id,
                        time.time(),
                        row.event,
                        json.dumps(page.dice),
                        row.entries,
                    ),
                )
                if page.effects_frame:
                    database.execute(
                        "INSERT INTO outbox VALUES (?, ?, ?)", (self._id, page.seq, page.effects_frame)
                    )
                if row.checkpoint:
                    database.execute(
                        "REPLACE INTO checkpoints VALUES (?, ?, ?)", (self._id, page.seq, row.checkpoint)
                    )
        self._forgotten = self._confirmed

    def undelivered(self) -> list[str]:
        waiting = self._select(
            "frame FROM outbox WHERE table_id = ? AND seq > ? ORDER BY seq", self._confirmed
        )
        return [row[0] for row in waiting]

    def confirm(self, seq: int) -> None:
        """Only noted, since a write would hold up the next card, and effects are safe to send again."""
        self._confirmed = max(self._confirmed, seq)

    def forget_confirmed(self) -> None:
        """For when no next event comes to take them along."""
        with self._database:
            self._delete_confirmed()
        self._forgotten = self._confirmed

    def _delete_confirmed(self) -> None:
        if self._confirmed > self._forgotten:
            self._database.execute(
                "DELETE FROM outbox WHERE table_id = ? AND seq <= ?", (self._id, self._confirmed)
            )

    def _select(self, query: str, *values: object) -> sqlite3.Cursor:
        return self._database.execute(f"SELECT {query}", (self._id, *values))
