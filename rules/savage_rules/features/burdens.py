"""This feature adds load, madness and Charisma, which follow a figure into every trait roll."""

from savage_rules.combat.traits import with_burdens
from savage_rules.engine.feature import Feature
from savage_rules.engine.modifiers import PlannedRoll
from savage_rules.engine.state import State
from savage_rules.modifiers import Modifiers


def add_burdens(state: State, roll: PlannedRoll, modifiers: Modifiers) -> Modifiers:
    """Put the referee's load, madness and Charisma in place of the roll's own."""
    if roll.kind == "damage":
        return modifiers
    return with_burdens(modifiers, roll.roller.sheet, roll.trait, state.rules)


FEATURE = Feature(modifiers=add_burdens)
