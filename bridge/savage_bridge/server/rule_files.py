"""Following the house-rules files as they are saved."""

import asyncio
import secrets
from collections.abc import Mapping
from pathlib import Path

from savage_bridge.journal.database import STORAGE_ERRORS
from savage_bridge.journal.history import TableInfo, is_called
from savage_bridge.rules_file import read_rules
from savage_bridge.server.table import Table
from savage_rules.engine.events import RulesRead

LOOK_SECONDS = 0.25


class RuleFiles:
    def __init__(self, paths: Mapping[str, Path]) -> None:
        """By a table's title, world or number. The empty name is for every other table."""
        self._paths = paths
        self._stamps = {path: _stamp(path) for path in paths.values()}
        self._unsettled = set[Path]()
        self._read = {path: read_rules(path) for path in paths.values()}
        self._told: dict[int, RulesRead] = {}

    def path_for(self, table: TableInfo) -> Path | None:
        return next(
            (path for name, path in self._paths.items() if name and is_called(table, name)),
            self._paths.get(""),
        )

    def read_for(self, table: TableInfo) -> RulesRead:
        path = self.path_for(table)
        return self._read[path] if path else RulesRead()

    async def look(self) -> None:
        """A file is read once it has stopped changing, since editors empty it before they write it."""
        for path, known in self._stamps.items():
            self._stamps[path] = stamp = await asyncio.to_thread(_stamp, path)
            if stamp != known:
                self._unsettled.add(path)
            elif path in self._unsettled:
                self._read[path] = file = await asyncio.to_thread(read_rules, path, just_written=True)
                # On Windows the editor, or a virus scanner, may still be holding it.
                if not stamp or all(mistake.what != "unreadable" for mistake in file.mistakes):
                    self._unsettled.remove(path)

    async def tell(self, table: Table) -> None:
        """Of each new state of its file, once. On its first connection, only of a difference."""
        info, chosen = table.journal.info, table.state.ledger.rules
        file = self.read_for(info)
        in_force = RulesRead(name=file.name, extends=chosen.extends, changes=chosen.file)
        told, self._told[info.id] = self._told.get(info.id, in_force), file
        try:
            if file != told:
                await table.take(f"rules {secrets.token_hex(8)}", lambda _: [file])
        except STORAGE_ERRORS:
            self._told[info.id] = told
            raise


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
