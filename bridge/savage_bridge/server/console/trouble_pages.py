"""This module shows whatever goes wrong with a request as a page in the reader's language."""

import sqlite3

import structlog
from aiohttp import web
from aiohttp.typedefs import Handler

from savage_bridge.journal.database import JournalError
from savage_bridge.server.console import troubles
from savage_bridge.server.console.loading import load
from savage_bridge.server.login import is_for_programs

_BY_STATUS = {
    400: troubles.BAD_FORM,
    403: troubles.NO_PAGE,
    404: troubles.NO_PAGE,
    405: troubles.NO_PAGE,
    413: troubles.TOO_LARGE,
}


@web.middleware
async def explain_troubles(request: web.Request, handler: Handler) -> web.StreamResponse:
    if is_for_programs(request):
        return await handler(request)
    try:
        return await handler(request)
    except troubles.Refusal as refusal:
        return await _page_of(request, refusal.trouble)
    except web.HTTPException as error:
        if error.status not in _BY_STATUS:
            raise
        return await _page_of(request, _BY_STATUS[error.status], error.status)
    except JournalError:
        return await _page_of(request, troubles.DAMAGED)
    except sqlite3.Error as error:
        structlog.get_logger().error("cannot use the journal", error=str(error))
        return await _page_of(request, troubles.NO_STORAGE)
    except Exception:
        structlog.get_logger().exception("could not show a page", path=request.path)
        return await _page_of(request, troubles.FAULT)


async def _page_of(request: web.Request, trouble: troubles.Trouble, status: int = 0) -> web.Response:
    page = await load("pages:page")
    response: web.Response = await page(request, "trouble", trouble=trouble)
    response.set_status(status or trouble.status)
    # The page holds only our own words, so the policy of all the other routes is enough.
    del response.headers["Content-Security-Policy"]
    return response
