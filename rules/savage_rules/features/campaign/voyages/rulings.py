"""The record of a voyage."""

from decimal import Decimal
from typing import Literal

from savage_rules.engine.ruling import Ruling, RulingId
from savage_rules.figure import Who
from savage_rules.record import record


@record
class Voyage(Ruling):
    """Days under sail. Where the captain's roll sets its length, it names that roll as its cause."""

    kind: Literal["voyage"] = "voyage"
    days: int
    sailed: int
    """The party has sailed this many days since the last rest, these included."""
    periods: int
    next_roll: int
    party: tuple[Who, ...]
    entertainer: Who | None = None
    overloaded: tuple[Who, ...] = ()
    planned: int = 0
    """The days before the captain's roll and any override. An older voyage has 0."""
    factors: tuple[Decimal, ...] = ()
    """These multiply its days on a critical failure, a failure, a success and a raise."""
    captains_outcome: str = ""
    factor: Decimal = Decimal(1)
    withdrawn: tuple[RulingId, ...] = ()
    """The rolls that it has become too short for. They come back if it grows longer again."""
