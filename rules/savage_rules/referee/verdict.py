"""From a roll's dice, modifiers and overrides to its result."""

from dataclasses import replace
from typing import TypeVar

from savage_rules.dice import Degree, Throw, degree
from savage_rules.modifiers import MODIFIER_KEYS, Modifier, Modifiers, total_of, without
from savage_rules.referee.rulings import Attack, Numbered, TraitRoll

R = TypeVar("R", bound=Attack | TraitRoll)

ATTACK_OUTCOMES: dict[Degree, str] = {
    "failure": "miss",
    "success": "hit",
    "raise": "raise",
    "critical_failure": "critical_failure",
}


def overridden_modifiers(weighed: Modifiers, ruling: Numbered) -> Modifiers:
    overridden = ruling.overridden
    keys = [key for key in MODIFIER_KEYS if key in overridden]
    return (*without(weighed, keys), *(Modifier(key=key, value=int(overridden[key])) for key in keys))


def judged(roll: R) -> R:
    overridden = roll.overridden
    modifiers = overridden_modifiers(roll.weighed, roll)
    tn = int(overridden.get("tn", roll.defence.tn))
    if isinstance(roll, Attack) and not roll.certain:
        outcome = str(overridden.get("outcome", "advice"))
        return replace(roll, modifiers=modifiers, tn=tn, outcome=outcome, results=())
    totals = [die.total + total_of(modifiers) for die in roll.throw.kept]
    totals[0] = int(overridden.get("total", totals[0]))
    degrees: list[Degree] = [
        "critical_failure" if roll.throw.critical_failure else degree(total, tn) for total in totals
    ]
    outcomes = [ATTACK_OUTCOMES[d] if isinstance(roll, Attack) else str(d) for d in degrees]
    outcomes[0] = str(overridden.get("outcome", outcomes[0]))
    results = tuple(zip(totals, outcomes, strict=True))
    return replace(roll, modifiers=modifiers, tn=tn, total=totals[0], outcome=outcomes[0], results=results)


def rerolled(roll: R, throw: Throw, weighed: Modifiers) -> R:
    """Keep the better try. Double 1s on a reroll are final."""
    kept = replace(roll, discarded=(*roll.discarded, throw))
    fresh = replace(roll, throw=throw, weighed=weighed, discarded=(*roll.discarded, roll.throw))
    return judged(fresh if throw.critical_failure or _worth(fresh) > _worth(kept) else kept)


def _worth(roll: Attack | TraitRoll) -> tuple[int, int]:
    """Dice that succeed, then the sum."""
    bonus = total_of(overridden_modifiers(roll.weighed, roll))
    totals = [die.total + bonus for die in roll.throw.kept]
    return sum(total >= roll.tn for total in totals), sum(totals)
