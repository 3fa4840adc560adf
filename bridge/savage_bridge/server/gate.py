"""This module keeps a socket from filling the server's memory before it has shown a code or a token."""

import asyncio

from savage_bridge.server.protocol import LARGEST_HELLO

# A character takes four bytes at most, and the rest is for headers and pongs.
_MOST_BYTES = 4 * LARGEST_HELLO + 1024


class Gate(asyncio.Protocol):
    """A gate stands between a connection and aiohttp, and passes no more than a hello until it is opened.

    aiohttp gathers a whole frame before it hands any of it over, and its limit on a frame is set for good.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        behind = transport.get_protocol()
        assert isinstance(behind, asyncio.Protocol)
        self._behind = behind
        self._room = _MOST_BYTES
        self._held = b""
        self.full = asyncio.Event()
        transport.set_protocol(self)

    def open(self) -> None:
        """Step aside, and pass on what was held back."""
        if self._transport.is_closing():
            return
        self._transport.set_protocol(self._behind)
        if held := self._held:
            self._held = b""
            self._transport.resume_reading()
            self._behind.data_received(held)

    def data_received(self, data: bytes) -> None:
        passed, self._held = data[: self._room], self._held + data[self._room :]
        self._room -= len(passed)
        if passed:
            self._behind.data_received(passed)
        if self._held:
            self._transport.pause_reading()
            self.full.set()

    def eof_received(self) -> bool | None:
        return self._behind.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._held = b""
        self._behind.connection_lost(exc)

    def pause_writing(self) -> None:
        self._behind.pause_writing()

    def resume_writing(self) -> None:
        self._behind.resume_writing()
