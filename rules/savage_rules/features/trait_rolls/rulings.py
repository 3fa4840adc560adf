"""What every judged roll holds, and the plain trait roll."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal

from savage_rules.combat.attack import Defence, Flag
from savage_rules.dice import Throw
from savage_rules.engine.ledger import Ledger
from savage_rules.engine.registry import KINDS
from savage_rules.engine.ruling import Attempt, Ruling, TurnKey
from savage_rules.figure import Who
from savage_rules.modifiers import Modifiers
from savage_rules.record import record


@record
class Roll(Ruling):
    """`weighed` and `defence` are the referee's; the fields below them include the GM's overrides."""

    by: Who
    trait: str
    trait_name: str = ""
    tries: tuple[Attempt, ...]
    last_turn: TurnKey | None = None
    """The roller's: a reroll from a later turn is of some other roll."""
    is_action: bool
    weighed: Modifiers
    replaced: Modifiers = ()
    """What the roll held, where the referee put something else."""
    defence: Defence
    flags: tuple[Flag, ...] = ()
    kept_try: int = 0
    modifiers: Modifiers = ()
    tn: int = 0
    total: int = 0
    outcome: str = ""
    results: tuple[tuple[int, str], ...] = ()
    """Each kept die's total and outcome, best first."""
    source: str = ""
    certain: bool = True
    within: str = ""
    """The kind of its cause, where it is shown on that one's card."""

    @cached_property
    def own_modifiers(self) -> Mapping[str, Sequence[str]]:
        return {one.key: one.names for one in self.weighed if one.names}

    @property
    def throw(self) -> Throw:
        return self.tries[self.kept_try].throw

    @property
    def by_referee(self) -> bool:
        return self.tries[0].by_referee


@record
class TraitRoll(Roll):
    kind: Literal["trait"] = "trait"
    purpose: Literal["", "soak", "shaken", "magic_shaken", "interrupt", "entertain", "market", "cast"] = ""


def roll_of(ledger: Ledger, ruling: Ruling) -> Roll | None:
    """Find the one roll that a ruling such as a deal rests on. Either's number may be given for the other."""
    if not KINDS[ruling.kind].rests_on_a_roll:
        return None
    rolls = (one for one in ledger.rulings.values() if isinstance(one, Roll) and not one.undone)
    return next((roll for roll in rolls if roll.cause == ruling.id), None)
