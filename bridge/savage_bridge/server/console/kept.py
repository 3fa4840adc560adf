"""This module holds what the console keeps between requests. Each thing is made when first asked for."""

from typing import Any, TypeVar

from aiohttp import web

Thing = TypeVar("Thing")

KEPT = web.AppKey("console", dict[type, Any])


def kept(app: web.Application, kind: type[Thing]) -> Thing:
    """Return the application's one object of that class."""
    if kind not in app[KEPT]:
        app[KEPT][kind] = kind()
    thing: Thing = app[KEPT][kind]
    return thing
