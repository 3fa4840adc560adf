"""This module serves the practice table under a path prefix, with the probe in the real module's place."""

import itertools
from pathlib import Path

from aiohttp import web

PROBE = Path(__file__).parent
PRACTICE = PROBE.parents[2] / "bridge" / "savage_bridge" / "practice"


def probe_app() -> web.Application:
    codes = itertools.count(1)

    async def index(_: web.Request) -> web.FileResponse:
        return web.FileResponse(PRACTICE / "index.html")

    async def pairing(_: web.Request) -> web.Response:
        return web.json_response({"code": f"code-{next(codes)}"})

    app = web.Application()
    app.router.add_get("/prefix/practice/", index)
    app.router.add_post("/prefix/practice/pairing", pairing)
    app.router.add_static("/prefix/practice/modules/savage-bridge/", PROBE)
    app.router.add_static("/prefix/practice/", PRACTICE)
    return app
