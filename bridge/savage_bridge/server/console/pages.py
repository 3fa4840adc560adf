"""What the console's pages share. All are beside `/`, so their relative links work under any prefix."""

import asyncio
import sqlite3
from collections.abc import Callable
from datetime import datetime
from functools import cache, partial
from typing import TypeVar
from urllib.parse import urlencode

from aiohttp import web
from jinja2 import Environment, PackageLoader

from savage_bridge import __version__
from savage_bridge.chat.language import LANGUAGES, N_, supported
from savage_bridge.chat.render import environment_for
from savage_bridge.journal import history
from savage_bridge.journal.database import JournalError, path_of, reading
from savage_bridge.journal.history import TableInfo
from savage_bridge.reports.summary import headline, result
from savage_bridge.server.websocket import HALL

T = TypeVar("T")

_LANGUAGE_COOKIE = "savage_bridge_language"
_A_YEAR = 365 * 24 * 3600
# Cards have styles of their own, in attributes.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline';"
    " img-src 'self' data:; form-action 'self'; frame-ancestors 'self'"
)
_NO_TABLE = N_("There is no such table.")
_DAMAGED = N_("A part of this table’s journal is damaged, and cannot be shown.")


def language_of(request: web.Request) -> str:
    asked = request.query.get("lang") or request.cookies.get(_LANGUAGE_COOKIE)
    return supported(asked or request.headers.get("Accept-Language", "").partition(",")[0].partition(";")[0])


def page(
    request: web.Request, name: str, /, table: TableInfo | None = None, **values: object
) -> web.Response:
    language = language_of(request)
    html = (
        _environment(language)
        .get_template(f"{name}.html")
        .render(
            values,
            page=name,
            table=table,
            language=language,
            languages=LANGUAGES,
            version=__version__,
            here=lambda **changes: link(request.path.lstrip("/"), **{**request.query, **changes}),
        )
    )
    response = web.Response(text=html, content_type="text/html", headers={"Content-Security-Policy": _POLICY})
    if "lang" in request.query:
        response.set_cookie(_LANGUAGE_COOKIE, language, max_age=_A_YEAR, samesite="Lax")
    return response


def link(path: str, /, **query: object) -> str:
    return f"./{path}?{urlencode({key: value for key, value in query.items() if value})}".removesuffix("?")


def not_found(request: web.Request, text: str) -> web.HTTPNotFound:
    return web.HTTPNotFound(text=page(request, "trouble", text=text).text, content_type="text/html")


def table_of(request: web.Request) -> TableInfo:
    for table in history.tables(request.app[HALL].database):
        if str(table.id) == request.query.get("table"):
            return table
    raise not_found(request, _NO_TABLE)


def whole(text: str | None) -> int | None:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 10 else None


async def read(request: web.Request, work: Callable[[sqlite3.Connection], T]) -> T:
    """On another thread and connection, so that a game does not wait for a page."""
    path = path_of(request.app[HALL].database)

    def run() -> T:
        with reading(path) as database:
            return work(database)

    try:
        return await asyncio.to_thread(run)
    except JournalError as error:
        raise not_found(request, _DAMAGED) from error


@cache
def _environment(language: str) -> Environment:
    cards = environment_for(language)
    environment = cards.overlay(loader=PackageLoader("savage_bridge.server.console"), cache_size=50)
    environment.globals = {**cards.globals, "link": link}
    environment.filters = cards.filters | {
        "headline": partial(headline, language=language),
        "result": partial(result, language=language),
        "date": lambda at: f"{datetime.fromtimestamp(at):%Y-%m-%d}",
        "time": lambda at: f"{datetime.fromtimestamp(at):%H:%M}",
    }
    return environment
