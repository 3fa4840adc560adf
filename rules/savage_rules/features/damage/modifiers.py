"""This module works out the modifiers of damage, with what its attack lends it."""

from savage_rules.combat.damage import with_attack_bonuses
from savage_rules.engine.modifiers import PlannedRoll, modifiers_for
from savage_rules.engine.state import State
from savage_rules.features.attacks.rulings import Attack
from savage_rules.figure import Figure
from savage_rules.modifiers import Modifiers


def add_attack_bonuses(state: State, roll: PlannedRoll, modifiers: Modifiers) -> Modifiers:
    """Add the Wild Attack or the Joker that helped the attack."""
    if roll.kind != "damage":
        return modifiers
    return with_attack_bonuses(modifiers, roll.attack_modifiers, state.rules)


def damage_modifiers(
    state: State, attacker: Figure, target: Figure, attack: Attack, brought: Modifiers, *, by_referee: bool
) -> Modifiers:
    """Put the damage of a hit through the modifier pipeline."""
    roll = PlannedRoll(
        kind="damage",
        roller=attacker,
        trait=attack.trait,
        by_referee=by_referee,
        target=target,
        weapon=attack.arms.weapon,
        melee=attack.melee,
        free=attack.free,
        distance=attack.distance,
        attack_modifiers=attack.modifiers,
    )
    return modifiers_for(state, roll, brought)
