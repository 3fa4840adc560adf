"""This module finds one ruling in a table's history, with the table as it was then."""

import json
import sqlite3

from savage_bridge.journal.database import JournalError
from savage_bridge.journal.history import entries_of, pages, state_at
from savage_rules.engine.events import Event
from savage_rules.engine.ruling import Ruling, RulingId
from savage_rules.engine.state import State, advance
from savage_rules.record import record


@record
class Origin:
    """This is the event in which a ruling was made, with the states before and after it."""

    event: Event
    before: State
    after: State


class Past:
    def __init__(self, database: sqlite3.Connection, table_id: int) -> None:
        self._database, self._id = database, table_id
        self._last: tuple[int, State] | None = None

    def find(self, number: str) -> tuple[int, Ruling] | None:
        """Find a ruling as it ended up, and where that is. A revealed secret answers to both its numbers."""
        found = self._search("number", number, "DESC")
        return found and self._search("id", found[1].id, "DESC")

    def origin_of(self, ruling: RulingId) -> Origin:
        found = self._search("id", ruling, "ASC")
        if not found:
            raise JournalError(f"The entry that made ruling {ruling} is damaged. It was left as it is.")
        before = self.state_after(found[0] - 1)
        page = next(pages(self._database, self._id, after=found[0] - 1))
        return Origin(event=page.event, before=before, after=advance(before, page.event, page.entries))

    def state_after(self, seq: int) -> State:
        self._last = state_at(self._database, self._id, seq, self._last)
        return self._last[1]

    def last_state_with(self, ruling: RulingId, revised_in: int, settled_in: int) -> State:
        """Give the state once what followed from a ruling has settled, if the ruling is still in it."""
        state = self.state_after(max(revised_in, settled_in))
        return state if ruling in state.ledger.rulings else self.state_after(revised_in)

    def _search(self, field: str, value: str, order: str) -> tuple[int, Ruling] | None:
        query = (
            "SELECT seq, CAST(entries AS BLOB) FROM journal"
            f" WHERE table_id = ? AND instr(entries, ?) ORDER BY seq {order}"
        )
        for seq, text in self._database.execute(query, (self._id, f'"{field}":{json.dumps(value)}')):
            for entry in reversed(entries_of(seq, text)):
                if isinstance(entry, Ruling) and getattr(entry, field) == value:
                    return seq, entry
        return None
