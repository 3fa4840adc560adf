"""What a feature must say of each kind of ruling that it makes.

A field with no default is one that no kind can do without, so leaving it out fails on import. The rulings
themselves stay plain records, since journals hold them.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import field
from operator import attrgetter
from typing import Any, Generic, TypeVar

from savage_rules.campaign.books import Campaign
from savage_rules.decimals import plain_number
from savage_rules.engine.card import Blocks, Card
from savage_rules.engine.ledger import Ledger
from savage_rules.engine.overriding import Overriding, Value
from savage_rules.engine.registry import KINDS, REPLY_KINDS
from savage_rules.engine.replies import Reply
from savage_rules.engine.ruling import Ruling, Write
from savage_rules.engine.showing import Showing
from savage_rules.engine.state import State
from savage_rules.engine.undoing import Undoing
from savage_rules.engine.view import View
from savage_rules.figure import Who
from savage_rules.modifiers import Modifiers
from savage_rules.record import record

R = TypeVar("R", bound=Ruling)
P = TypeVar("P", bound=Reply)
T = TypeVar("T")

Facts = Mapping[str, Callable[[T], Any]]
"""What scenarios can expect of a ruling, a replay compares and the log prints, each under its name."""


@record
class ActionTaken:
    """One of a turn's actions."""

    modifiers: Modifiers | None = None
    """Those of its roll, or None for an action that needs no roll."""


@record
class Replaying(Generic[R]):
    """What a replay under other rules must know of a kind of ruling, besides its facts."""

    also_compared: Facts[R] = field(default_factory=dict)
    rests_on_dice: Callable[[R], bool] = lambda _ruling: False
    """Whether dice decide it, even if its `showing` has none that the referee rolled."""
    note: Callable[[R | None, R, Collection[str]], str] = lambda _real, _replayed, _followers: ""
    """A remark on how it came out, given the real ruling and the kinds of what followed from that."""


@record
class Kind(Generic[R]):
    record: type[R]
    title: str
    """What it is called in a sentence, such as "held action"."""
    parties: Callable[[R], tuple[Who, ...]]
    """The figure whose doing it is, and then its target. Any other figure in it is a bystander."""
    card: Callable[[R, View], Card | None]
    """Draws it, or gives None if it should not be in chat. It arrives with its secrets taken out."""
    why: Callable[[R, View], Blocks]
    """Explains it, under a heading that names it."""
    showing: Showing[R] = field(default_factory=Showing)
    summary: Callable[[R, str], Sequence[str]] | None = None
    """Gives the parts of its line in the log, in a language. Without it the log prints its facts."""
    facts: Facts[R]
    labels: Mapping[str, str] = field(default_factory=dict)
    """Names those of its facts that the log should print, unless they are fields with labels already."""
    replaying: Replaying[R] = field(default_factory=Replaying)
    is_logged: Callable[[R], bool] = lambda _ruling: True
    """False for what was merely noted, which is no ruling to a GM."""
    action: Callable[[R], ActionTaken | None]
    """The action that it counts as in its turn, while it stands."""
    writes: Callable[[R, State], Iterable[Write]] | None = None
    """What it wants on sheets as it now stands. The engine sends the difference, and undoes it."""
    overriding: Overriding[R] | None = None
    undoing: Undoing[R] = field(default_factory=Undoing)
    indexed: Callable[[Ledger, R], Ledger] | None = None
    """Notes in the ledger what must outlast the ruling. It may read only what is stored, never the rules."""
    posted: Callable[[Campaign, R], Campaign] | None = None
    """Enters it in the campaign's books, likewise."""
    rests_on_a_roll: bool = False
    """Its number may be given for that of the one roll that names it as its cause."""


@record
class ReplyKind(Generic[P]):
    record: type[P]
    facts: Facts[P]
    card: Callable[[P, View], Card]


def no_action(_ruling: Ruling) -> None:
    """Say that a kind of ruling never counts as an action."""


def nobody(_ruling: Ruling) -> tuple[Who, ...]:
    """Say that a kind of ruling is no one figure's doing."""
    return ()


def own_fields(*names: str) -> Facts[Any]:
    """Make facts of some of a record's own fields."""
    return {name: attrgetter(name) for name in names}


def amount_fields(*names: str) -> Facts[Any]:
    """Make facts of decimal fields, as plain numbers."""

    def getter(name: str) -> Callable[[object], float]:
        return lambda ruling: plain_number(getattr(ruling, name))

    return {name: getter(name) for name in names}


_OF_EVERY_RULING: Facts[Ruling] = {
    **own_fields("number", "secret", "undone"),
    "overridden": lambda ruling: list(ruling.overridden),
}


def facts_by_kind() -> dict[str, Facts[Any]]:
    """Give the facts of every declared kind of ruling and of reply."""
    rulings = {name: {**kind.facts, **_OF_EVERY_RULING} for name, kind in KINDS.items()}
    return {**rulings, **{name: kind.facts for name, kind in REPLY_KINDS.items()}}


def subject_of(ruling: Ruling) -> Who | None:
    """Find the figure whose doing it was, if it was one figure's."""
    return next(iter(KINDS[ruling.kind].parties(ruling)), None)


def values_of(state: State, ruling: Ruling) -> Mapping[str, Value]:
    """Give the fields of a ruling that can be overridden, as they now stand."""
    overriding = KINDS[ruling.kind].overriding
    return overriding.values(ruling, state) if overriding else {}


def rejudged(state: State, ruling: R) -> R:
    """Judge the same dice again, under the overrides that the ruling now has."""
    overriding: Overriding[R] | None = KINDS[ruling.kind].overriding
    return overriding.rejudge(ruling, state) if overriding else ruling
