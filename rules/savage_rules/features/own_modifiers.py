"""This feature adds the GM's own modifiers, from the house rules, to attacks."""

from savage_rules.combat.own_modifiers import with_own
from savage_rules.engine.feature import Feature
from savage_rules.engine.modifiers import PlannedRoll
from savage_rules.engine.state import State
from savage_rules.modifiers import Modifiers


def add_own(state: State, roll: PlannedRoll, modifiers: Modifiers) -> Modifiers:
    """Add each of the GM's modifiers whose conditions the attack meets."""
    rows = state.rules.modifiers
    return with_own(modifiers, roll.situation, rows) if rows and roll.kind == "attack" else modifiers


FEATURE = Feature(modifiers=add_own)
