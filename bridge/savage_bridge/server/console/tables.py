"""The front page: tables, their connections and the pairings; and a table's rules."""

from aiohttp import web

from savage_bridge.chat.plain_rules import topics
from savage_bridge.journal import history
from savage_bridge.journal.credentials import CODE_MINUTES
from savage_bridge.journal.history import TableInfo
from savage_bridge.server.console.pages import language_of, page, read, table_of
from savage_bridge.server.websocket import HALL
from savage_rules.referee.state import State


async def front(request: web.Request) -> web.Response:
    return _front(request)


async def act(request: web.Request) -> web.Response:
    """A code is shown in the answer itself, so that it gets into no address and no history."""
    form, credentials = await request.post(), request.app[HALL].credentials
    if "revoke" in form:
        credentials.revoke(str(form["revoke"]))
        raise web.HTTPSeeOther("./")
    return _front(request, credentials.new_code())


async def rules(request: web.Request) -> web.Response:
    table, files = table_of(request), request.app[HALL].rule_files
    state = await state_of(request, table)
    chosen = state.ledger.rules
    return page(
        request,
        "rules",
        table,
        chosen=chosen,
        topics=topics(state.rules, language_of(request)),
        origins=dict.fromkeys(dict(chosen.file), "file") | dict.fromkeys(dict(chosen.changes), "chat"),
        path=files.path_for(table),
        mistakes=files.read_for(table).mistakes,
    )


async def state_of(request: web.Request, table: TableInfo) -> State:
    live = request.app[HALL].open_table(table.world)
    return (
        live.state
        if live
        else (await read(request, lambda database: history.state_at(database, table.id)))[1]
    )


def _front(request: web.Request, code: str = "") -> web.Response:
    hall = request.app[HALL]
    return page(
        request,
        "front",
        tables=[(table, hall.open_table(table.world)) for table in history.tables(hall.database)],
        pairings=hall.credentials.pairings(),
        code=code,
        minutes=CODE_MINUTES,
    )
