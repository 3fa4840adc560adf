"""The console's routes."""

from aiohttp import web

from savage_bridge.server.console import front, log, rules, what_if
from savage_bridge.server.console.pages import STATIC_DIR
from savage_bridge.server.console.trouble_pages import explain_troubles


def add_console(app: web.Application) -> None:
    app[log.INDEXES], app[what_if.QUESTIONS] = log.Indexes(), {}
    # It goes first, so that the login's refusals become pages too.
    app.middlewares.insert(0, explain_troubles)
    app.on_shutdown.append(what_if.abandon_all)
    app.add_routes(
        [
            web.get("/", front.show),
            web.post("/", front.act),
            web.get("/revoke", front.ask_to_revoke),
            web.get("/remove", front.ask_to_remove),
            web.get("/rules", rules.show),
            web.get("/log", log.log),
            web.get("/ruling", log.ruling),
            web.get("/scenario", log.scenario),
            web.get("/ledger", log.ledger),
            web.get("/what-if", what_if.show),
            web.post("/what-if", what_if.ask),
            web.static("/console", STATIC_DIR),
        ]
    )
