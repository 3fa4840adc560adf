"""This runs `savage-bridge` with a route that tells what the server has spent since it was last asked.

A stall is counted in CPU time, so that other work on the machine does not lengthen it. Linux only.
"""

import asyncio
import re
import time
from pathlib import Path

from aiohttp import web

from savage_bridge.cli import main, serving
from savage_bridge.server.app import make_app

ROUTE = "/module/meter"


def _megabytes(name):
    return int(re.search(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


class Meter:
    def __init__(self):
        self._reset()

    def _reset(self):
        self._stall, self._began = 0, time.process_time()
        # This makes the peak of memory start again from here.
        Path("/proc/self/clear_refs").write_text("5")
        self._memory = _megabytes("VmRSS")

    async def tick(self):
        while True:
            before = time.process_time()
            await asyncio.sleep(0.005)
            self._stall = max(self._stall, time.process_time() - before)

    async def report(self, _request):
        spent = {
            "cpu_ms": round((time.process_time() - self._began) * 1000),
            "stall_ms": round(self._stall * 1000),
            "mb": round(_megabytes("VmHWM") - self._memory),
        }
        self._reset()
        return web.json_response(spent)


def _make_metered_app(*arguments):
    app, meter = make_app(*arguments), Meter()

    async def ticking(_app):
        task = asyncio.create_task(meter.tick())
        yield
        task.cancel()

    app.cleanup_ctx.append(ticking)
    app.router.add_get(ROUTE, meter.report)
    return app


if __name__ == "__main__":
    serving.make_app = _make_metered_app
    main()
