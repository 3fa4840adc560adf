"""How a kind of ruling says what undoing it means, where that is more than marking it undone."""

from collections.abc import Callable, Mapping
from dataclasses import field
from typing import Generic, TypeVar

from savage_rules.engine.ledger import Ledger
from savage_rules.engine.replies import Reversal
from savage_rules.engine.ruling import Act, Ruling
from savage_rules.engine.transaction import Transaction
from savage_rules.record import record

R = TypeVar("R", bound=Ruling)


@record
class ActKind(Generic[R]):
    """Something that is done to a ruling after it is made, such as passing, and is undone by itself."""

    title: str
    stands: Callable[[R], bool]
    set: Callable[[Transaction, R, Act, bool], None]
    """Does it again if the last argument is true, and otherwise takes it back."""
    can_redo: Callable[[R], bool] = lambda _ruling: True
    is_answer: bool = False
    """While it stands, `/sb undo #N` takes back this and not the ruling."""
    word: str = ""
    """Names it after `/sb undo #N`."""


@record
class Undoing(Generic[R]):
    acts: Mapping[str, ActKind[R]] = field(default_factory=dict)
    allowed: bool = True
    without_number: Callable[[R], bool] = lambda _ruling: True
    """Whether a bare `/sb undo` may take it back."""
    needs: Callable[[Ruling], bool] = lambda _follower: False
    """Whether it cannot stand without this ruling that followed from it, and so is undone with that."""
    can_redo: Callable[[R, Reversal, Ledger], bool] = lambda _ruling, _reversal, _ledger: True
    before: Callable[[R, Ledger, bool], R] = lambda ruling, _ledger, _undone: ruling
    """Changes the ruling as it is undone, if the last argument is true, or restored."""
    after: Callable[[Transaction, R], None] | None = None
    """Changes the tabletop once the ruling has been undone or restored."""
    answered: Callable[[R, Ledger, bool], R] | None = None
    """Changes a ruling that asks a question, when its answer is restored (true) or undone."""
