"""This module checks a running server, coming to it the way that a browser does."""

import asyncio
import json
import socket
import ssl
import time
from collections.abc import AsyncIterator
from urllib.parse import urlsplit

import aiohttp
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from savage_bridge import __version__
from savage_bridge.doctor.finding import Finding
from savage_bridge.server import protocol

_SECONDS = 8
_DAYS_OF_WARNING = 7
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")
_UNPAIRED = {
    "type": "hello",
    "protocol": protocol.VERSION,
    "world": {"key": "doctor"},
    "user": {"id": "doctor", "gm": True},
}


async def server_at(url: str) -> AsyncIterator[Finding]:
    """Check the server step by step. Each stands on those before it, so a failure is the last finding."""
    for check in (_connection, _http, _websocket):
        async for finding in check(url):
            yield finding
            if finding.verdict == "FAIL":
                return


async def _connection(url: str) -> AsyncIterator[Finding]:
    parts = urlsplit(url)
    secure, host = parts.scheme == "https", parts.hostname
    port = parts.port or (443 if secure else 80)
    try:
        _, writer = await asyncio.wait_for(asyncio.open_connection(host, port, ssl=secure or None), _SECONDS)
    except (OSError, UnicodeError) as error:
        yield _unreachable(error, f"{host}:{port}")
        return
    certificate = writer.get_extra_info("peercert")
    writer.transport.abort()
    if certificate:
        days = (ssl.cert_time_to_seconds(certificate["notAfter"]) - time.time()) / 86400
        yield Finding(
            "note" if days < _DAYS_OF_WARNING else "ok",
            "TLS",
            f"The certificate is trusted, for {days:.1f} more days.",
        )
    elif host in _THIS_COMPUTER:
        yield Finding(
            "ok",
            "TLS",
            "none, which serves a browser on this computer (but not Safari, if Foundry is on https)",
        )
    else:
        yield Finding(
            "note",
            "TLS",
            "There is none, so a Foundry on https cannot use this address. Put a TLS proxy in front.",
        )


def _unreachable(error: Exception, place: str) -> Finding:
    match error:
        case ssl.SSLCertVerificationError():
            return Finding(
                "FAIL",
                "TLS",
                f"Browsers will refuse this certificate: {error.verify_message}. Get one for this very name.",
            )
        case ssl.SSLError():
            return Finding(
                "FAIL",
                "TLS",
                f"{place} gives no TLS ({error.reason}). Use http://, or check the proxy's certificate.",
            )
        case socket.gaierror() | UnicodeError():
            return Finding(
                "FAIL", "HTTP", f"The name in {place} is unknown. Check its spelling, and its DNS record."
            )
        case TimeoutError():
            return Finding(
                "FAIL", "HTTP", f"{place} does not answer. Check the firewall, and the server's --host."
            )
        case _:
            return Finding(
                "FAIL",
                "HTTP",
                f"Nothing listens at {place}. Start `savage-bridge serve`, or check its --host and --port.",
            )


async def _http(url: str) -> AsyncIterator[Finding]:
    try:
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_SECONDS)) as session:
            health = await _json(session, f"{url}/health")
            version, spoken = health["version"], health["protocol"]
            manifest = await _json(session, f"{url}/module/module.json")
            pages = (await session.get(f"{url}/", allow_redirects=False)).status
    except _Status as status:
        advice = (
            "The proxy cannot reach the server."
            if status.args[0] in (502, 503, 504)
            else "Check the path, and the scheme."
        )
        yield Finding("FAIL", "HTTP", f"{url}/health answers {status.args[0]}. {advice}")
        return
    except (aiohttp.ClientError, TimeoutError, ValueError, KeyError, TypeError):
        yield Finding(
            "FAIL",
            "HTTP",
            f"What answers at {url} is not Savage Bridge. Foundry's own address is another one.",
        )
        return
    yield Finding("ok", "HTTP", f"Savage Bridge answers at {url}")
    if pages == 403 or not str(manifest.get("download")).lower().startswith(
        f"{url.lower().replace(':443/', '/')}/module/"
    ):
        yield Finding(
            "note", "address", f"The server does not know this address as its own. Start it with --url {url}"
        )
    if spoken != protocol.VERSION:
        yield Finding(
            "FAIL",
            "versions",
            f"The server speaks protocol {spoken}, and this copy {protocol.VERSION}. Update the older.",
        )
    elif version != __version__:
        yield Finding(
            "note",
            "versions",
            f"The server is {version}, and this copy {__version__}. Restart it after an update.",
        )
    else:
        yield Finding("ok", "versions", f"server {version}, protocol {spoken}")


class _Status(Exception):
    pass


async def _json(session: aiohttp.ClientSession, url: str) -> dict[str, object]:
    async with session.get(url, allow_redirects=False) as response:
        if response.status != 200:
            raise _Status(response.status)
        return dict(await response.json())


async def _websocket(url: str) -> AsyncIterator[Finding]:
    """Try the websocket. Being refused by the server itself shows that frames pass both ways."""
    try:
        async with asyncio.timeout(_SECONDS), connect(f"ws{url.removeprefix('http')}/ws", proxy=None) as link:
            await link.send(json.dumps(_UNPAIRED))
            protocol.Failure.model_validate_json(await link.recv())
    except (OSError, WebSocketException, ValueError) as error:
        yield Finding(
            "FAIL",
            "websocket",
            f"{str(error) or 'No answer'}. A proxy must pass the Upgrade and Connection headers.",
        )
    else:
        yield Finding("ok", "websocket", "frames pass both ways")
