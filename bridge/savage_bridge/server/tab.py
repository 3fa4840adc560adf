"""A connected GM tab, and the frames that wait to be sent to it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass, field

MOST_WAITING = 1024 * 1024
"""While more characters than this wait for a tab, none of its events is taken."""
READING_SECONDS = 30.0


class NotReading(Exception):
    """The tab has stopped reading. What it has not confirmed is in the outbox, for its return."""


@dataclass(eq=False)
class Tab:
    """One connected GM tab. Frames wait in its queue, so a slow tab holds up nobody else."""

    language: str
    id: str | None = None
    user: str = ""
    pairing: str = ""
    versions: Mapping[str, str] = field(default_factory=dict)
    follows_progress: bool = False
    """Whether its module keeps track of how far the journal has got."""
    outgoing: asyncio.Queue[str | Iterator[str]] = field(default_factory=asyncio.Queue)
    _waiting: int = field(default=0, init=False)
    _sent_one: asyncio.Event = field(default_factory=asyncio.Event, init=False)

    def send(self, frame: str) -> None:
        self._waiting += len(frame)
        self.outgoing.put_nowait(frame)

    def send_each(self, frames: Iterator[str]) -> None:
        """Queue frames that are fetched only as their turn comes."""
        self.outgoing.put_nowait(frames)

    async def write(self, send: Callable[[str], Awaitable[None]]) -> None:
        """Pass the queue to a socket, for as long as that works."""
        while True:
            queued = await self.outgoing.get()
            if isinstance(queued, str):
                await send(queued)
                self._waiting -= len(queued)
                self._sent_one.set()
                continue
            for frame in queued:
                await send(frame)
                self._sent_one.set()
                await asyncio.sleep(0)

    async def keep_pace(self) -> None:
        """Wait until the queue is short, or raise NotReading."""
        while self._waiting > MOST_WAITING:
            self._sent_one.clear()
            try:
                await asyncio.wait_for(self._sent_one.wait(), READING_SECONDS)
            except TimeoutError:
                raise NotReading from None
