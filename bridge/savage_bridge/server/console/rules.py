"""This module serves the page of a table's rules."""

from aiohttp import web

from savage_bridge.journal import history
from savage_bridge.journal.history import TableInfo
from savage_bridge.server.console.pages import language_of, page, read, table_of
from savage_bridge.server.threads import on_own_thread
from savage_bridge.server.websocket import TABLES
from savage_rules.engine.settings import topics
from savage_rules.engine.state import State
from savage_rules.engine.view import View
from savage_rules.presets import Setting

_MOST_IN_A_TOPIC = 500


async def show(request: web.Request) -> web.Response:
    table, files, language = table_of(request), request.app[TABLES].rule_files, language_of(request)
    state = await state_of(request, table)
    return await page(
        request,
        "rules",
        table,
        path=files.path_for(table),
        mistakes=files.read_for(table).mistakes,
        most=_MOST_IN_A_TOPIC,
        **await on_own_thread(lambda: _described(state, language)),
    )


async def state_of(request: web.Request, table: TableInfo) -> State:
    """Return the table's latest state, from the journal if nobody has sat at it since the start."""
    if live := request.app[TABLES].open_table(table.world):
        return live.state
    return (await read(request, lambda database: history.state_at(database, table.id)))[1]


def _described(state: State, language: str) -> dict[str, object]:
    chosen, sections = state.ledger.rules, dict[str, list[tuple[str, Setting]]]()
    for key, value in chosen.settings.items():
        sections.setdefault(key.partition(".")[0], []).append((key, value))
    origins = dict.fromkeys(dict(chosen.file), "file") | dict.fromkeys(dict(chosen.changes), "chat")
    return {
        "preset": chosen.preset,
        "topics": topics(View(state, language, None)),
        "sections": sections,
        "origins": origins,
        "changed_sections": {key.partition(".")[0] for key in origins},
    }
