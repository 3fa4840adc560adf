"""The login link, and the cookie that guards the pages."""

from aiohttp import web
from aiohttp.typedefs import Handler

from savage_bridge.journal.credentials import LOGIN_DAYS
from savage_bridge.server.websocket import HALL

_OPEN_PATHS = ("/health", "/ws", "/login")
_HOW = "To log in, open the link that `savage-bridge serve` or `savage-bridge pair` prints.\n"


def login_link(base_url: str, key: str) -> str:
    return f"{base_url}/login?key={key}"


async def log_in(request: web.Request) -> web.StreamResponse:
    """Move the key from the address into a cookie, and pass the rest of the query on."""
    key = request.query.get("key", "")
    if not request.app[HALL].credentials.accepts("login", key):
        raise web.HTTPUnauthorized(text=_HOW)
    query = request.rel_url.without_query_params("key").raw_query_string
    response = web.Response(status=302, headers={"Location": f"practice/?{query}".removesuffix("?")})
    response.set_cookie(
        _cookie_name(request), key, max_age=LOGIN_DAYS * 24 * 3600, httponly=True, samesite="Lax"
    )
    return response


@web.middleware
async def require_login(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.path not in _OPEN_PATHS and not request.path.startswith("/module/"):
        if not request.app[HALL].credentials.accepts("login", request.cookies.get(_cookie_name(request), "")):
            raise web.HTTPUnauthorized(text=_HOW)
        origin = request.headers.get("Origin")
        if request.method == "POST" and origin and origin.partition("://")[2] != request.host:
            raise web.HTTPForbidden(text="Requests from other sites are refused.\n")
    return await handler(request)


def _cookie_name(request: web.Request) -> str:
    """Browsers share cookies between ports, so two servers on one computer need two names."""
    port = request.host.rpartition(":")[2]
    return f"savage_bridge_{port}" if port.isascii() and port.isdigit() else "savage_bridge"
