"""This module adds what an attack lends to its damage."""

from savage_rules.combat.damage import with_attack_bonuses
from savage_rules.engine.modifiers import PlannedRoll
from savage_rules.engine.state import State
from savage_rules.modifiers import Modifiers


def add_attack_bonuses(state: State, roll: PlannedRoll, modifiers: Modifiers) -> Modifiers:
    """Add the Wild Attack or the Joker that helped the attack."""
    if roll.kind != "damage":
        return modifiers
    return with_attack_bonuses(modifiers, roll.attack_modifiers, state.rules)
