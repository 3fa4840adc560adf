"""The prompts' countdowns. They run only while somebody can see the prompt, and the referee is not paused."""

import asyncio
import math
from collections.abc import Callable

from savage_rules.engine.command import Ref
from savage_rules.engine.events import Event, TimersSet, TimeUp
from savage_rules.engine.state import State
from savage_rules.features.free_attacks.rulings import open_offers


class Timers:
    def __init__(self, report: Callable[[Event], None]) -> None:
        self._report = report
        self._running = False
        self._handles: dict[Ref, asyncio.TimerHandle] = {}

    def follow(self, state: State, *, watched: bool) -> None:
        """Stopping and starting are journalled with the time left, so a restart carries on from there."""
        loop = asyncio.get_running_loop()
        running = watched and not state.ledger.paused
        timed = {Ref(number=o.id, revision=o.revision): o.timer for o in open_offers(state.ledger) if o.timer}
        if running != self._running and timed:
            left = {ref: math.ceil(handle.when() - loop.time()) for ref, handle in self._handles.items()}
            self._report(
                TimersSet(seconds={ref.number: max(1, left.get(ref, s)) for ref, s in timed.items()})
            )
        self._running = running
        wanted = timed if running else {}
        for ref in self._handles.keys() - wanted.keys():
            self._handles.pop(ref).cancel()
        for ref, seconds in wanted.items():
            if ref not in self._handles:
                self._handles[ref] = loop.call_later(seconds, self._report, TimeUp(prompt=ref))
