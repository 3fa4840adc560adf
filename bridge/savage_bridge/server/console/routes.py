"""This module lists the console's routes."""

from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from savage_bridge.server.console.kept import KEPT
from savage_bridge.server.console.loading import load
from savage_bridge.server.console.trouble_pages import explain_troubles

STATIC_DIR = Path(__file__).parent / "static"


def add_console(app: web.Application) -> None:
    """Add the console's pages to the application, without importing them yet."""
    app[KEPT] = {}
    # It goes first, so that the login's refusals become pages too.
    app.middlewares.insert(0, explain_troubles)
    app.on_shutdown.append(_abandon_questions)
    app.add_routes(
        [
            web.get("/", _handler("front:show")),
            web.post("/", _handler("front:act")),
            web.get("/revoke", _handler("front:ask_to_revoke")),
            web.get("/remove", _handler("front:ask_to_remove")),
            web.get("/rules", _handler("rules:show")),
            web.get("/log", _handler("log:log")),
            web.get("/ruling", _handler("log:ruling")),
            web.get("/scenario", _handler("log:scenario")),
            web.get("/ledger", _handler("log:ledger")),
            web.get("/what-if", _handler("what_if:show")),
            web.post("/what-if", _handler("what_if:ask")),
            web.static("/console", STATIC_DIR),
        ]
    )


def _handler(name: str) -> Handler:
    async def handle(request: web.Request) -> web.StreamResponse:
        handler: Handler = await load(name)
        return await handler(request)

    return handle


async def _abandon_questions(app: web.Application) -> None:
    if app[KEPT]:
        (await load("what_if:abandon_all"))(app)
