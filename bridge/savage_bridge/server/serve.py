"""This module runs the server until it is told to stop."""

import asyncio
import errno
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

import structlog
from aiohttp import web

from savage_bridge.server import collector
from savage_bridge.server.websocket import SOCKETS, TABLES

# While a thread computes, the event loop waits this long for the interpreter after each system call.
_SWITCH_SECONDS = 0.001


class CannotListen(Exception):
    """The server cannot listen at its address. The message is for the person who started it."""


def configure_logs() -> None:
    """Send the log to standard error: readable on a terminal, and as one JSON object a line otherwise."""
    on_terminal = sys.stderr.isatty()
    stamped: list[structlog.typing.Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="%H:%M:%S" if on_terminal else "iso", utc=not on_terminal),
    ]
    rendered: list[structlog.typing.Processor] = [
        structlog.processors.format_exc_info,
        structlog.dev.ConsoleRenderer(colors=sys.platform != "win32")
        if on_terminal
        else structlog.processors.JSONRenderer(),
    ]
    structlog.configure(
        processors=[*stamped, *rendered], logger_factory=structlog.WriteLoggerFactory(sys.stderr)
    )
    # aiohttp and asyncio log through the standard library.
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=stamped,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *rendered],
        )
    )
    logging.basicConfig(level=logging.WARNING, handlers=[handler])


async def listen(app: web.Application, host: str, port: int) -> web.AppRunner:
    # No access log: the login link's address holds its key.
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        await runner.cleanup()
        if error.errno == errno.EADDRINUSE:
            raise CannotListen(
                f"Port {port} is in use. Stop the other program, or choose another --port."
            ) from error
        raise CannotListen(f"Cannot listen on {host}:{port}: {error.strerror or error}") from error
    return runner


async def serve(app: web.Application, host: str, port: int, on_ready: Callable[[int], None]) -> None:
    """Run until told to stop. Raises JournalLost if the journal's files go from under the server."""
    runner, stop = await listen(app, host, port), asyncio.Event()
    with suppress(NotImplementedError):  # Windows has only Ctrl+C, which cancels this task.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    sys.setswitchinterval(_SWITCH_SECONDS)
    waits = (stop.wait(), app[TABLES].loss_of_journal(), collector.sweep_when(lambda: not app[SOCKETS]))
    tasks = [asyncio.ensure_future(wait) for wait in waits]
    try:
        with collector.short_pauses():
            on_ready(runner.addresses[0][1])
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await runner.cleanup()
    app[TABLES].live_file.check()
