"""The work budget of one event.

Work is counted in steps and not in seconds, so that a replay on any machine stops at the same place.
A step is one or two microseconds. Whatever loops over walls, squares or figures calls `spend`.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

BUDGET = 300_000
"""The most steps that one event may take."""
QUICK = 20_000
"""The most steps that an event may take while other tables wait for it."""


class OverBudget(Exception):
    """The event has used up its budget, and must be refused."""


class TakesLong(Exception):
    """The work was begun in a hurry and is not quick. Begin it again where nobody waits for it."""


class Meter:
    """Counts the steps spent within one limit. Those also count towards the limits around it."""

    __slots__ = ("error", "limit", "outer", "spent")

    def __init__(self, limit: float, error: type[Exception], outer: "Meter | None") -> None:
        self.limit, self.error, self.outer = limit, error, outer
        self.spent = 0


_METER: ContextVar[Meter | None] = ContextVar("meter", default=None)


def spend(steps: int) -> None:
    """Count some steps, and raise the error of the first limit that they pass."""
    meter = _METER.get()
    while meter:
        meter.spent += steps
        if meter.spent > meter.limit:
            raise meter.error
        meter = meter.outer


@contextmanager
def limited(steps: float = math.inf, error: type[Exception] = OverBudget) -> Iterator[Meter]:
    """Raise the error inside the block once it has spent more than so many steps."""
    meter = Meter(steps, error, _METER.get())
    token = _METER.set(meter)
    try:
        yield meter
    finally:
        _METER.reset(token)


def take_time(steps: int) -> None:
    """Count work that a cache sometimes spares: it may be too slow for a hurry, but is outside the budget.

    Otherwise the same event could be refused after a restart and allowed before it.
    """
    meter = _METER.get()
    while meter:
        meter.spent += steps * (meter.error is TakesLong)
        if meter.spent > meter.limit:
            raise meter.error
        meter = meter.outer
