"""This module adds what the two figures' places and postures do to an attack."""

from savage_rules.combat.attack import with_position
from savage_rules.engine.modifiers import PlannedRoll
from savage_rules.engine.state import State
from savage_rules.modifiers import Modifiers


def add_position(state: State, roll: PlannedRoll, modifiers: Modifiers) -> Modifiers:
    """Put the referee's posture, Gang Up, range and low target in place of the attack's own."""
    if roll.kind != "attack" or not roll.target:
        return modifiers
    return with_position(
        modifiers, roll.roller, roll.target, roll.weapon, roll.melee, roll.distance, roll.gang_up, state.rules
    )
