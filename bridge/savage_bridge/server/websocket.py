"""One GM tab's connection, from its first frame to its last."""

import asyncio
import sqlite3
from contextlib import suppress
from functools import partial

import structlog
from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import BaseModel, ValidationError

from savage_bridge import __version__
from savage_bridge.chat.language import supported
from savage_bridge.foundry.messages import Id
from savage_bridge.server import protocol
from savage_bridge.server.hall import Hall, TurnedAway
from savage_bridge.server.judging import events_in
from savage_bridge.server.protocol import Ack, Done, Hello, Welcome, failure
from savage_bridge.server.table import Tab, Table
from savage_rules.referee.events import Trouble

HALL = web.AppKey("hall", Hall)
SOCKETS = web.AppKey("sockets", set[web.WebSocketResponse])

_HELLO_SECONDS = 10
# Pinged from here, because a hidden tab's own timers may run only once a minute.
_HEARTBEAT_SECONDS = 10

log = structlog.get_logger()


class _Versioned(BaseModel):
    protocol: int


class _Identified(BaseModel):
    id: Id


async def connect(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(
        heartbeat=_HEARTBEAT_SECONDS, max_msg_size=protocol.LARGEST_FRAME, compress=False
    )
    await socket.prepare(request)
    request.app[SOCKETS].add(socket)
    try:
        await _serve(socket, request.app[HALL], request.headers.get("Origin", ""))
    except TurnedAway as refusal:
        log.warning("turned away", why=refusal.code)
        await _close_with(socket, failure(refusal.code, str(refusal)), WSCloseCode.POLICY_VIOLATION)
    except sqlite3.Error as error:
        log.error("cannot use the journal", error=str(error))
        await _close_with(
            socket, failure("storage", f"The journal cannot be written: {error}"), WSCloseCode.INTERNAL_ERROR
        )
    finally:
        request.app[SOCKETS].discard(socket)
    return socket


async def close_all(app: web.Application) -> None:
    await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in set(app[SOCKETS])))


async def _serve(socket: web.WebSocketResponse, hall: Hall, origin: str) -> None:
    hello = await _hello(socket)
    token = hall.admit(hello, origin)
    table, tab = hall.table(hello.world), Tab(language=supported(hello.language), id=hello.tab)
    tab.send(
        Welcome(type="welcome", protocol=protocol.VERSION, server=__version__, token=token).model_dump_json()
    )
    table.join(tab)
    log.info(
        "paired" if token else "connected",
        table=hello.world.title,
        user=hello.user.name,
        versions=hello.versions,
    )
    writer = asyncio.create_task(_write(socket, tab))
    try:
        async for frame in socket:
            if frame.type in (WSMsgType.TEXT, WSMsgType.BINARY) and tab is table.speaker:
                _receive(table, tab, frame.data)
    finally:
        writer.cancel()
        table.leave(tab)
        log.info("disconnected", table=hello.world.title, user=hello.user.name)


async def _hello(socket: web.WebSocketResponse) -> Hello:
    try:
        # The socket's own timeout would start again at every heartbeat.
        frame = await asyncio.wait_for(socket.receive(), _HELLO_SECONDS)
        text = frame.data if frame.type == WSMsgType.TEXT else ""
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
        raise TurnedAway("bad_frame", f"The first frame must be a hello. {_first_mistake(error)}") from error


def _receive(table: Table, tab: Tab, text: str | bytes) -> None:
    try:
        frame = protocol.AFTER_HELLO.validate_json(text)
    except ValidationError as error:
        _reject(table, tab, text, error)
        return
    if isinstance(frame, Done):
        table.journal.delivered(frame.seq)
        return
    table.take(frame.id, partial(events_in, frame.event))
    tab.send(Ack(type="ack", id=frame.id).model_dump_json())


def _reject(table: Table, tab: Tab, text: str | bytes, error: ValidationError) -> None:
    """A bad frame costs only itself."""
    mistake, event_id = _first_mistake(error), None
    log.warning("bad frame", mistake=mistake)
    with suppress(ValidationError):
        event_id = _Identified.model_validate_json(text).id
        table.take(event_id, lambda _: [Trouble(what="frame", subject=mistake)])
    tab.send(failure("bad_frame", mistake, event_id))


def _first_mistake(error: ValidationError) -> str:
    """Without the input, which may be a token."""
    first = error.errors(include_input=False)[0]
    return f"{'.'.join(map(str, first['loc'])) or 'frame'}: {first['msg']}"[:300]


async def _write(socket: web.WebSocketResponse, tab: Tab) -> None:
    with suppress(ConnectionError):
        while True:
            await socket.send_str(await tab.outgoing.get())


async def _close_with(socket: web.WebSocketResponse, frame: str, code: WSCloseCode) -> None:
    with suppress(ConnectionError):
        await socket.send_str(frame)
    await socket.close(code=code)
