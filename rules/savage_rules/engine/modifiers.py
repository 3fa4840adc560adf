"""This is the one pipeline that gives every roll, and every preview of one, its modifiers.

A roll starts with what it brings: the modifiers that it had in chat, or the sheet's if the referee rolls.
Then each feature's `modifiers` hook has its turn. `savage_rules.modifiers` has the ways to put one in:
`exchanged` for a number that the referee knows better, `with_owed` for one that the roll may lack, and
`with_added` for one that may belong to a non-stacking group.
"""

from collections.abc import Callable

from savage_rules.combat.own_modifiers import Situation
from savage_rules.engine.registry import FEATURES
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

    @property
    def situation(self) -> Situation:
        """Give the facts that the conditions of an Edge, or of a GM's own modifier, are compared with."""
        return Situation(
            attacker=self.roller,
            target=self.target,
            weapon=self.weapon,
            skill=self.trait,
            melee=self.melee,
            free=self.free,
            distance=self.distance,
        )


ModifierHook = Callable[[State, PlannedRoll, Modifiers], Modifiers]
"""A hook gets a roll with its modifiers so far, and returns them with its own feature's put in."""


def modifiers_for(state: State, roll: PlannedRoll, brought: Modifiers) -> Modifiers:
    """Work out a roll's modifiers from those that it brought, by asking each feature in order."""
    modifiers = brought
    for feature in FEATURES:
        if feature.modifiers:
            modifiers = feature.modifiers(state, roll, modifiers)
    return modifiers
