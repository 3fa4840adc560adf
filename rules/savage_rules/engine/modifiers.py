"""The one pipeline that gives every roll, and every preview of one, its modifiers."""

from collections.abc import Callable

from savage_rules.engine.ruling import TurnKey
from savage_rules.engine.state import State
from savage_rules.figure import Figure
from savage_rules.modifiers import Modifiers, RollKind
from savage_rules.record import record
from savage_rules.sheet import Weapon


@record
class PlannedRoll:
    """A planned roll holds all that a modifier may depend on, which is everything but the dice."""

    kind: RollKind
    roller: Figure
    trait: str
    """Damage has the trait of its attack, or none."""
    by_referee: bool
    """A roll that is not the referee's came from chat, with whatever the game system added to it."""
    turn: TurnKey | None = None
    """The roll is one of this turn's actions."""
    target: Figure | None = None
    weapon: Weapon | None = None
    melee: bool = False
    free: bool = False
    """The roll is a free attack, or the damage of one."""
    distance: float | None = None
    """There is none without a target, or on a scene that cannot be measured."""
    gang_up: int = 0
    attack_modifiers: Modifiers = ()
    """Damage knows the modifiers of the attack that dealt it."""


ModifierHook = Callable[[State, PlannedRoll, Modifiers], Modifiers]
"""A hook gets a roll with its modifiers so far, and returns them with its own feature's put in."""
