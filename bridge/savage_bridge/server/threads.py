"""Long work, kept off the event loop."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from typing import TypeVar

from savage_rules import work

Result = TypeVar("Result")


async def on_own_thread(job: Callable[[], Result]) -> Result:
    """Run the job on a thread that no other job waits for, and that does not keep the process alive.

    A table runs one job at a time, so the tables bound the threads. If the caller is cancelled, the job
    ends at its next `work.spend`.
    """
    outcome = Future[Result]()

    def run() -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(job())
            except Exception as error:
                outcome.set_exception(error)

    with work.limited(error=work.TakesLong) as meter:
        threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    try:
        return await asyncio.wrap_future(outcome)
    finally:
        meter.limit = -1
