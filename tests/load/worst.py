"""Measures the dearest events and the largest frames, each on a server of its own."""

from tests.load import large_frames
from tests.load.hard_cases import CASES
from tests.load.large_frames import exchange, frame_of, seated

FIGURES = {"worst_event_ms": "cpu_ms", "worst_stall_ms": "stall_ms", "worst_event_mb": "mb"}


async def worst(folder):
    costs = {
        name: await cost_of(folder / f"hard{n}", make().events)
        for n, (name, make) in enumerate(CASES.items())
    }
    costs |= await large_frames.costs(folder / "frames")
    for name, cost in costs.items():
        print(f"{name:48}" + "  ".join(f"{key} {cost[key]:5.0f}" for key in FIGURES.values()))
    return {figure: max(cost[key] for cost in costs.values()) for figure, key in FIGURES.items()}


async def cost_of(folder, events):
    async with seated(folder) as (server, socket):
        for event in events[:-1]:
            await exchange(socket, frame_of(event))
        cost = await server.cost_of(socket, frame_of(events[-1]))
    assert cost["answer"] == "ack", cost
    return cost
