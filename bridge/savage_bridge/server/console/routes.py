"""The console's routes."""

from pathlib import Path

from aiohttp import web

from savage_bridge.server.console import log, tables, what_if


def add_console(app: web.Application) -> None:
    app[log.INDEXES], app[what_if.QUESTIONS] = log.Indexes(), {}
    app.on_shutdown.append(what_if.abandon_all)
    app.add_routes(
        [
            web.get("/", tables.front),
            web.post("/", tables.act),
            web.get("/rules", tables.rules),
            web.get("/log", log.log),
            web.get("/ruling", log.ruling),
            web.get("/scenario", log.scenario),
            web.get("/ledger", log.ledger),
            web.get("/what-if", what_if.show),
            web.post("/what-if", what_if.ask),
            web.static("/console", Path(__file__).parent / "static"),
        ]
    )
