"""This feature adds the penalty for attacking with a weapon outside a figure's specialities."""

from savage_rules.combat.speciality import speciality_penalty
from savage_rules.engine.feature import Feature
from savage_rules.engine.modifiers import PlannedRoll
from savage_rules.engine.state import State
from savage_rules.modifiers import Modifiers, exchanged


def add_speciality(state: State, roll: PlannedRoll, modifiers: Modifiers) -> Modifiers:
    """Put the referee's Skill Specialization penalty in place of the attack's own."""
    rules = state.rules
    if roll.kind != "attack" or not rules.speciality.enabled:
        return modifiers
    return exchanged(
        modifiers, "speciality", speciality_penalty(roll.roller.sheet, roll.trait, roll.weapon, rules)
    )


FEATURE = Feature(modifiers=add_speciality)
