"""Times the dearest events on a real server, and how long each keeps it from answering anybody else."""

import asyncio
import json
import time

import aiohttp

from tests.load.hard_cases import CASES
from tests.load.process import PATIENCE, Bridge
from tests.load.seat import Seat


async def worst(folder):
    """Each case has a server of its own, so that its memory is that case's alone."""
    measured = {}
    for number, (name, make) in enumerate(CASES.items()):
        async with Bridge(folder / f"worst{number}", ["world"]) as server:
            await server.start()
            measured[name] = await one_case(server, [json.dumps(event) for event in make().events])
        print(
            f"{name:48}" + "".join(f"{key} {value:6.0f}  " for key, value in measured[name].items()).rstrip()
        )
    keys = ("event_ms", "stall_ms", "event_mb")
    return {f"worst_{key}": max(case[key] for case in measured.values()) for key in keys}


async def one_case(server, events):
    seat = await Seat.join(server, "world")
    for event in events[:-1]:
        await seat.event(event)
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(PATIENCE)) as session:
        await health(session, server)
        peak_before, waits = server.peak_mb(), []
        sending = asyncio.create_task(seat.event(events[-1]))
        while not sending.done():
            waits.append(await health(session, server))
            await asyncio.wait([sending], timeout=0.005)
    await seat.close()
    return {
        "event_ms": sending.result()[0],
        "stall_ms": max(waits),
        "event_mb": server.peak_mb() - peak_before,
    }


async def health(session, server):
    start = time.perf_counter()
    async with session.get(f"http://{server.address}/health", raise_for_status=True):
        return (time.perf_counter() - start) * 1000
