"""One GM tab's connection, from its first frame to its last."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import structlog
from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import BaseModel, ValidationError

from savage_bridge import __version__
from savage_bridge.chat.language import supported
from savage_bridge.chat.render import warm_up
from savage_bridge.journal.credentials import pairing_id
from savage_bridge.journal.database import JournalError
from savage_bridge.server import protocol
from savage_bridge.server.frames import first_mistake, receive
from savage_bridge.server.hall import Hall, TurnedAway
from savage_bridge.server.protocol import Hello, Welcome, failure
from savage_bridge.server.table import Tab, Table

HALL = web.AppKey("hall", Hall)
SOCKETS = web.AppKey("sockets", set[web.WebSocketResponse])

_HELLO_SECONDS = 10
# Pinged from here, because a hidden tab's own timers may run only once a minute.
_HEARTBEAT_SECONDS = 5
_UPKEEP_SECONDS = 2

log = structlog.get_logger()


class _Versioned(BaseModel):
    protocol: int


async def connect(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(
        heartbeat=_HEARTBEAT_SECONDS, max_msg_size=2 * protocol.LARGEST_FRAME, compress=False
    )
    await socket.prepare(request)
    request.app[SOCKETS].add(socket)
    try:
        await _serve(socket, request.app[HALL], request.headers.get("Origin", ""))
    except TurnedAway as refusal:
        log.warning("turned away", why=refusal.code)
        await _close_with(socket, failure(refusal.code, str(refusal)), WSCloseCode.POLICY_VIOLATION)
    except (sqlite3.Error, JournalError) as error:
        log.error("cannot use the journal", error=str(error))
        await _close_with(
            socket, failure("storage", f"The journal cannot be used: {error}"), WSCloseCode.INTERNAL_ERROR
        )
    finally:
        request.app[SOCKETS].discard(socket)
    return socket


async def close_all(app: web.Application) -> None:
    await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in set(app[SOCKETS])))


async def _serve(socket: web.WebSocketResponse, hall: Hall, origin: str) -> None:
    hello = await _hello(socket)
    token = hall.admit(hello, origin)
    table, tab = (
        hall.table(hello.world),
        Tab(
            language=supported(hello.language),
            id=hello.tab,
            user=hello.user.name,
            versions=hello.versions,
            pairing=pairing_id(token or hello.token or ""),
        ),
    )
    tab.send(
        Welcome(
            type="welcome", protocol=protocol.VERSION, server=__version__, seq=table.seq, token=token
        ).model_dump_json()
    )
    table.join(tab)
    log.info(
        "paired" if token else "connected",
        table=hello.world.title,
        user=hello.user.name,
        versions=hello.versions,
    )
    is_paired = partial(
        hall.credentials.accepts, "token", token or hello.token or "", hello.world.key, origin
    )
    helpers = [
        asyncio.create_task(asyncio.to_thread(warm_up, tab.language)),
        asyncio.create_task(_write(socket, tab)),
        asyncio.create_task(_look_after(socket, table, is_paired)),
    ]
    try:
        await hall.rule_files.tell(table)
        async for frame in socket:
            if frame.type in (WSMsgType.TEXT, WSMsgType.BINARY) and tab is table.speaker:
                await receive(table, tab, frame.data if frame.type == WSMsgType.TEXT else "")
            # Frames that are already here would otherwise be read without a pause for anyone else.
            await asyncio.sleep(0)
    finally:
        for helper in helpers:
            helper.cancel()
        table.leave(tab)
        await table.settle()
        with suppress(sqlite3.Error):
            table.journal.forget_confirmed()
        log.info("disconnected", table=hello.world.title, user=hello.user.name)


async def _hello(socket: web.WebSocketResponse) -> Hello:
    try:
        # The socket's own timeout would start again at every heartbeat.
        frame = await asyncio.wait_for(socket.receive(), _HELLO_SECONDS)
        text = frame.data if frame.type == WSMsgType.TEXT else ""
        if len(text) > protocol.LARGEST_HELLO:
            raise TurnedAway("bad_frame", f"A hello may have {protocol.LARGEST_HELLO} characters at most.")
        version = _Versioned.model_validate_json(text).protocol
        if version != protocol.VERSION:
            speaks = f"The module speaks protocol {version}, and the server {protocol.VERSION}."
            if version < protocol.VERSION:
                raise TurnedAway("module_too_old", f"{speaks} Update the module.")
            raise TurnedAway("server_too_old", f"{speaks} Update the server.")
        return Hello.model_validate_json(text)
    except TimeoutError as error:
        raise TurnedAway("bad_frame", "No hello arrived.") from error
    except ValidationError as error:
        raise TurnedAway("bad_frame", f"The first frame must be a hello. {first_mistake(error)}") from error


async def _look_after(socket: web.WebSocketResponse, table: Table, is_paired: Callable[[], bool]) -> None:
    """Revoking is done by another process, so ask now and then."""
    while not socket.closed:
        await asyncio.sleep(_UPKEEP_SECONDS)
        with suppress(sqlite3.Error):
            table.journal.forget_confirmed()
            if not is_paired():
                await _close_with(
                    socket, failure("bad_token", "This pairing was revoked."), WSCloseCode.POLICY_VIOLATION
                )


async def _write(socket: web.WebSocketResponse, tab: Tab) -> None:
    with suppress(ConnectionError):
        while True:
            await socket.send_str(await tab.outgoing.get())


async def _close_with(socket: web.WebSocketResponse, frame: str, code: WSCloseCode) -> None:
    with suppress(ConnectionError):
        await socket.send_str(frame)
    await socket.close(code=code)
