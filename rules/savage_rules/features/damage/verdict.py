"""From a damage roll's dice, modifiers and overrides to its wounds."""

from savage_rules.combat.damage import toughness_against, wounds_from
from savage_rules.engine.ruling import Attempt
from savage_rules.features.damage.rulings import Damage
from savage_rules.features.trait_rolls.verdict import overridden_modifiers, overridden_total
from savage_rules.modifiers import named, total_of
from savage_rules.record import replace


def judged_damage(damage: Damage) -> Damage:
    overridden = damage.overridden

    def sum_of(one: Attempt) -> int:
        raise_die = one.raise_die.total if one.raise_die and damage.raised else 0
        return sum(die.total for die in one.throw.dice) + raise_die + one.bonus

    kept_try = max(range(len(damage.tries)), key=lambda index: sum_of(damage.tries[index]))
    # Among a damage ruling's fields, `wounds` is the result and no modifier.
    as_modifiers = replace(damage, overrides=tuple(o for o in damage.overrides if o.field != "wounds"))
    modifiers = overridden_modifiers(damage.weighed, as_modifiers)
    total = overridden_total(
        as_modifiers, damage.weighed, sum_of(damage.tries[kept_try]) + total_of(modifiers)
    )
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
