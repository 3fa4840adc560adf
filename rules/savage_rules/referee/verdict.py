"""From a roll's dice, modifiers and overrides to its result."""

from typing import TypeVar

from savage_rules.combat.damage import toughness_against, wounds_from
from savage_rules.dice import RAISE, Degree, degree
from savage_rules.modifiers import MODIFIER_KEYS, Modifier, Modifiers, named, total_of, without
from savage_rules.record import replace
from savage_rules.referee.rulings import Attack, Damage, Numbered, Roll, Try

R = TypeVar("R", bound=Roll)

FAILURES = ("miss", "failure", "critical_failure")
ATTACK_OUTCOMES: dict[Degree, str] = {
    "failure": "miss",
    "success": "hit",
    "raise": "raise",
    "critical_failure": "critical_failure",
}


def overridden_modifiers(weighed: Modifiers, ruling: Numbered) -> Modifiers:
    overridden = ruling.overridden
    if not overridden:
        return weighed
    names: dict[str, tuple[str, ...]] = dict.fromkeys(MODIFIER_KEYS, ())
    names |= {one.key: one.names for one in weighed}
    changed = [
        Modifier(key=key, value=int(overridden[key]), names=names[key]) for key in names if key in overridden
    ]
    return (*without(weighed, overridden), *changed)


def _total(ruling: Numbered, weighed: Modifiers, by_dice: int) -> int:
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
    totals[0] = _total(roll, roll.weighed, totals[0])
    degrees: list[Degree] = ["critical_failure" if throw.critical_failure else degree(t, tn) for t in totals]
    outcomes = [ATTACK_OUTCOMES[d] if isinstance(roll, Attack) else str(d) for d in degrees]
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


def judged_damage(damage: Damage) -> Damage:
    overridden = damage.overridden

    def sum_of(one: Try) -> int:
        raise_die = one.raise_die.total if one.raise_die and damage.raised else 0
        return sum(die.total for die in one.throw.dice) + raise_die + one.bonus

    kept_try = max(range(len(damage.tries)), key=lambda index: sum_of(damage.tries[index]))
    # Among a damage ruling's fields, `wounds` is the result and no modifier.
    as_modifiers = replace(damage, overrides=tuple(o for o in damage.overrides if o.field != "wounds"))
    modifiers = overridden_modifiers(damage.weighed, as_modifiers)
    total = _total(as_modifiers, damage.weighed, sum_of(damage.tries[kept_try]) + total_of(modifiers))
    ap = int(overridden.get("ap", damage.weapon_ap))
    toughness = int(overridden.get("toughness", toughness_against(damage.sheet_toughness, damage.armor, ap)))
    dealt = wounds_from(total, toughness, damage.was_shaken) if damage.hit else 0
    # Soak takes off the wounds as the GM had them then. A word given after it is the last.
    before_soak = damage.overrides[: damage.overrides_before_soak] if damage.soak is not None else ()
    dealt = int(next((o.new for o in reversed(before_soak) if o.field == "wounds" and damage.hit), dealt))
    final = (
        o.new for o in reversed(damage.overrides[len(before_soak) :]) if o.field == "wounds" and damage.hit
    )
    wounds = int(next(final, max(0, dealt - (damage.soak or 0))))
    soaked_whole = bool(dealt and damage.soak and not wounds)
    shaken = wounds > 0 or (total >= toughness and not soaked_whole)
    return replace(
        damage,
        kept_try=kept_try,
        modifiers=(*modifiers, *named(benny=damage.tries[kept_try].bonus)),
        total=total,
        ap=ap,
        toughness=toughness,
        dealt=dealt,
        wounds=wounds,
        shaken=damage.hit and overridden.get("shaken", "yes" if shaken else "no") == "yes",
    )


def _best_try(tries: tuple[Try, ...], modifier: int, tn: int) -> int:
    """The one with the most dice that succeed, then the highest. Double 1s on the last reroll are final."""

    def worth(index: int) -> tuple[int, int]:
        throw = tries[index].throw
        totals = [die.total + modifier + tries[index].bonus for die in throw.kept]
        return (-1, 0) if throw.critical_failure else (sum(total >= tn for total in totals), sum(totals))

    return len(tries) - 1 if tries[-1].throw.critical_failure else max(range(len(tries)), key=worth)
