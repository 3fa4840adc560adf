"""Entries: the rulings that the campaign's books are worked out from.

The books are worked out afresh from the entries that stand, so an override, a Benny or an undo needs no
bookkeeping of its own. Each entry keeps the numbers that it was made with, so no later rule rewrites it.
"""

from collections.abc import Callable, Iterable
from dataclasses import field
from typing import Any, TypeVar

from savage_rules.campaign.books import Campaign, Named
from savage_rules.campaign.crews import is_crew
from savage_rules.engine.evolve import with_entry
from savage_rules.engine.kind import Kind
from savage_rules.engine.ledger import Ledger
from savage_rules.engine.overriding import YES_OR_NO, Allowed, Numbers, Overriding, Value
from savage_rules.engine.registry import KINDS
from savage_rules.engine.ruling import Ruling
from savage_rules.engine.summary import stated
from savage_rules.engine.transaction import Transaction
from savage_rules.engine.undoing import Undoing
from savage_rules.features.campaign.shared.purse_and_hold import MOST_ABOARD, MOST_COGS
from savage_rules.features.trait_rolls.rulings import Roll
from savage_rules.figure import FigureId
from savage_rules.grid.diagonals import tidy
from savage_rules.language.translation import name_in
from savage_rules.record import record, replace

R = TypeVar("R", bound=Ruling)

About = Iterable[Named | str | None]
"""The goods, the people or the outcome that an entry is about. What is empty is left out."""

# A line's other words say these, or the card says them better.
_LEFT_OUT_OF_THE_LOG = ("relic", "found", "figures", "next_roll", "sailed", "long_enough")
_ALLOWED: dict[str, Allowed] = {
    "cogs": Numbers(high=MOST_COGS),
    "value": Numbers(high=MOST_COGS, fractions=True),
    "spaces": Numbers(high=MOST_ABOARD, fractions=True),
    "relic": YES_OR_NO,
}

_DECIDES = {"found": ["spaces", "cogs"], "spaces": ["value", "cogs"]}

WITH_ITS_ROLL: Undoing[Any] = Undoing(needs=lambda follower: isinstance(follower, Roll))

"""Undoing the ruling undoes the roll that was made for it."""


@record
class EntryKind(Kind[R]):
    """A kind of ruling that goes in the campaign's books."""

    posted: Callable[[Campaign, R], Campaign] = field()
    """Enters it in the books. A restart runs this, so it may read only what the ruling has stored."""
    about: Callable[[R, str], About]
    """Names what it is about in a language, for the log and for the ledger's spreadsheet."""
    settled: Callable[[Transaction, R, Campaign, bool], R] = (
        lambda _transaction, ruling, _books, _is_changed: ruling
    )
    """Works out its results from the books before it, and is told whether the command has changed it."""
    require_means: Callable[[R, Campaign, Campaign], None] = lambda _ruling, _before, _after: None
    """Gets the books before and after it, and refuses it if it lacks the money, the cargo or the room."""


def entry_kind(ruling: Ruling) -> EntryKind[Any] | None:
    """Give a ruling's kind, if it is one that goes in the books."""
    kind = KINDS[ruling.kind]
    return kind if isinstance(kind, EntryKind) else None


def books_after(ledger: Ledger, last: Ruling) -> Campaign:
    """Give the books as they stood just after a ruling."""
    books = ledger.brought_forward
    for ruling in ledger.rulings.values():
        books = with_entry(books, ruling)
        if ruling.id == last.id:
            break
    return books


def what_of(ruling: Ruling, language: str) -> str:
    """Name the goods, the people or the outcome that an entry is about."""
    kind = entry_kind(ruling)
    things = kind.about(ruling, language) if kind else ()
    return ", ".join(one if isinstance(one, str) else name_in(language, one) for one in things if one)


def entry_summary(ruling: Ruling, language: str) -> list[str]:
    """Give an entry's line in the log: what it is about, and then its numbers."""
    return [what_of(ruling, language), *stated(ruling, language, _LEFT_OUT_OF_THE_LOG)]


def overriding_numbers(*fields: str) -> Overriding[Any]:
    """Let the GM override these fields. The results follow when the books are settled."""

    def value_of(ruling: Ruling, field: str) -> Value:
        value = getattr(ruling, field)
        return ("yes" if value else "no") if isinstance(value, bool) else tidy(float(value))

    return Overriding(
        values=lambda ruling, _state: {field: value_of(ruling, field) for field in fields},
        rejudge=lambda ruling, _state: ruling,
        allowed=lambda _ruling, field, _state: _ALLOWED.get(field, Numbers(high=MOST_ABOARD)),
        decides=lambda field: _DECIDES.get(field, []),
    )


def id_or_crew(figure: FigureId) -> str:
    """Give a figure's id as scenarios write it, where any ship's unnamed crew is "crew"."""
    return "crew" if is_crew(figure) else figure


def with_rest_over(books: Campaign) -> Campaign:
    """End the last rest, so that what it did not shed stays.

    Its rolls are entered after it, so this waits for the next voyage or rest.
    """
    if not books.rested:
        return books
    minds = {person: replace(mind, from_voyage=0) for person, mind in books.minds.items()}
    return replace(books, minds=minds, rested=False)
