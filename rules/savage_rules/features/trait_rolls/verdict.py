"""From a roll's dice, modifiers and overrides to its result."""

from typing import TypeVar

from savage_rules.dice import RAISE, Degree, degree
from savage_rules.engine.ruling import Attempt, Ruling
from savage_rules.features.trait_rolls.rulings import Roll
from savage_rules.modifiers import MODIFIER_KEYS, Modifier, Modifiers, named, total_of, without
from savage_rules.record import replace

R = TypeVar("R", bound=Roll)

FAILURES = ("miss", "failure", "critical_failure")
ATTACK_OUTCOMES: dict[Degree, str] = {
    "failure": "miss",
    "success": "hit",
    "raise": "raise",
    "critical_failure": "critical_failure",
}


def overridden_modifiers(weighed: Modifiers, ruling: Ruling) -> Modifiers:
    overridden = ruling.overridden
    if not overridden:
        return weighed
    names: dict[str, tuple[str, ...]] = dict.fromkeys(MODIFIER_KEYS, ())
    names |= {one.key: one.names for one in weighed}
    changed = [
        Modifier(key=key, value=int(overridden[key]), names=names[key]) for key in names if key in overridden
    ]
    return (*without(weighed, overridden), *changed)


def overridden_total(ruling: Ruling, weighed: Modifiers, by_dice: int) -> int:
    """Give the GM's total if there is one, moved by whatever modifiers were overridden after it."""
    fields = [override.field for override in ruling.overrides]
    if "total" not in fields:
        return by_dice
    then = replace(ruling, overrides=ruling.overrides[: len(fields) - fields[::-1].index("total")])
    since = total_of(overridden_modifiers(weighed, ruling)) - total_of(overridden_modifiers(weighed, then))
    return int(ruling.overridden["total"]) + since


def judged(roll: R) -> R:
    overridden = roll.overridden
    tn = int(overridden.get("tn", roll.defence.tn))
    modifiers = overridden_modifiers(roll.weighed, roll)
    if not roll.certain:
        return replace(roll, modifiers=modifiers, tn=tn, outcome=str(overridden.get("outcome", "advice")))
    kept_try = _best_try(roll.tries, total_of(modifiers), tn)
    modifiers += named(benny=roll.tries[kept_try].bonus)
    throw = roll.tries[kept_try].throw
    totals = [die.total + total_of(modifiers) for die in throw.kept]
    totals[0] = overridden_total(roll, roll.weighed, totals[0])
    degrees: list[Degree] = ["critical_failure" if throw.critical_failure else degree(t, tn) for t in totals]
    outcomes = [ATTACK_OUTCOMES[d] if roll.kind == "attack" else str(d) for d in degrees]
    ruled = str(overridden.get("outcome", outcomes[0]))
    # "It missed" is said of the whole roll; "it hit" of its best die.
    outcomes = (
        [ruled] * len(outcomes) if "outcome" in overridden and ruled in FAILURES else [ruled, *outcomes[1:]]
    )
    results = tuple(zip(totals, outcomes, strict=True))
    return replace(
        roll, kept_try=kept_try, modifiers=modifiers, tn=tn, total=totals[0], outcome=ruled, results=results
    )


def successes(roll: Roll) -> int:
    """The success and each raise, as the GM's word leaves them."""
    if roll.outcome in FAILURES:
        return 0
    return 1 if roll.outcome == "success" else max(2, 1 + (roll.total - roll.tn) // RAISE)


def _best_try(tries: tuple[Attempt, ...], modifier: int, tn: int) -> int:
    """The one with the most dice that succeed, then the highest. Double 1s on the last reroll are final."""

    def worth(index: int) -> tuple[int, int]:
        throw = tries[index].throw
        totals = [die.total + modifier + tries[index].bonus for die in throw.kept]
        return (-1, 0) if throw.critical_failure else (sum(total >= tn for total in totals), sum(totals))

    return len(tries) - 1 if tries[-1].throw.critical_failure else max(range(len(tries)), key=worth)
