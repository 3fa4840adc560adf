"""Many tables on one server, each with a new turn and a move every second."""

import asyncio
import random
import time

from tests.load.seat import Seat

WORLDS = [f"crowd{number}" for number in range(200)]
SECONDS = 4


async def crowd(server):
    """The moves' milliseconds, and the moves a second really made: fewer, if the server fell behind."""
    seats = []
    for world in WORLDS:
        seats.append(await Seat.take(server, world, seed=world))
        await seats[-1].sample()
    chance, start = random.Random(0), time.perf_counter()
    tables = await asyncio.gather(*(_play(seat, start + chance.random()) for seat in seats))
    took = max(SECONDS, time.perf_counter() - start - 0.5)
    await asyncio.gather(*(seat.close() for seat in seats))
    return [ms for table in tables for ms in table], len(seats) * SECONDS / took


async def _play(seat, start):
    times = []
    for second in range(SECONDS):
        await asyncio.sleep(start + second - time.perf_counter())
        await seat.new_turn()
        await asyncio.sleep(start + second + 0.5 - time.perf_counter())
        times.append(await seat.move())
    return times
