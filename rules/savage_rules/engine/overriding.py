"""How a kind of ruling says which of its fields the GM may override, and with what."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from savage_rules.engine.ruling import Ruling
from savage_rules.engine.state import State
from savage_rules.figure import Who
from savage_rules.record import record

R = TypeVar("R", bound=Ruling)
Value = int | float | str


@record
class Numbers:
    low: int = 0
    high: int = 99
    fractions: bool = False


@record
class Words:
    choices: tuple[str, ...]


@record
class Figures:
    """Any of these figures by name, with commas between them, or "none"."""

    eligible: Sequence[Who]


Allowed = Numbers | Words | Figures

COUNT = Numbers()
MODIFIER = Numbers(low=-99)
YES_OR_NO = Words(choices=("yes", "no"))


@record
class Overriding(Generic[R]):
    values: Callable[[R, State], Mapping[str, Value]]
    """The fields that can be overridden, as they now stand."""
    rejudge: Callable[[R, State], R]
    """Works the results out again from the ruling's `overridden` values."""
    allowed: Callable[[R, str, State], Allowed] = lambda _ruling, _field, _state: COUNT
    decides: Callable[[str], Sequence[str]] = lambda _field: ()
    """The results that a field feeds. If one of those was set by hand, the GM is told that it stays."""
    is_meant: Callable[[R, str, Value], bool] = lambda _ruling, _field, _value: True
    """Whether an override that gives no number can be meant for this ruling."""
    forget: Callable[[R, int], R] = lambda ruling, _index: ruling
    """Prepares the ruling for losing the override at this place in its list."""


def overridable(*fields: str, allowed: Allowed = COUNT) -> Overriding[Any]:
    """Let the GM override properties that read the ruling's `overridden` values for themselves."""
    return Overriding(
        values=lambda ruling, _state: {field: getattr(ruling, field) for field in fields},
        rejudge=lambda ruling, _state: ruling,
        allowed=lambda _ruling, _field, _state: allowed,
    )


def listed(figures: Sequence[Who]) -> str:
    """Write figures as an override's value. That is printed on the card, so the hidden are left out."""
    return ", ".join(who.name for who in figures if not who.hidden) or "none"


def named_in(ruling: Ruling, field: str, eligible: Iterable[Who]) -> tuple[Who, ...] | None:
    """Find the figures that an override of this field names, or None if there is no such override."""
    names = ruling.overridden.get(field)
    return None if names is None else tuple(who for who in eligible if f", {who.name}, " in f", {names}, ")
