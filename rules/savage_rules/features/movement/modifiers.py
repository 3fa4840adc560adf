"""This module adds a figure's posture to a Fighting roll that is no attack."""

from savage_rules.combat.posture import with_posture
from savage_rules.engine.modifiers import PlannedRoll
from savage_rules.engine.state import State
from savage_rules.modifiers import Modifiers


def add_posture(state: State, roll: PlannedRoll, modifiers: Modifiers) -> Modifiers:
    """Add posture to the referee's plain Fighting roll. An attack gets it with the rest of its position."""
    if roll.kind == "trait" and roll.trait == "fighting" and roll.by_referee:
        return with_posture(modifiers, roll.roller, True, state.rules)
    return modifiers
