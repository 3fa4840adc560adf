"""Rulings on damage: rolling it, soaking it and applying it."""

from collections.abc import Callable

from savage_rules.combat import damage as rule
from savage_rules.dice import Throw, roll_die
from savage_rules.figure import Figure
from savage_rules.modifiers import Modifiers, total_of, without
from savage_rules.record import replace
from savage_rules.referee import bennies, trait_rolls
from savage_rules.referee.audience import GM_ONLY, Audience, User, audience_for
from savage_rules.referee.commands import Apply, Ref, RollDamage, Soak
from savage_rules.referee.desk import Desk, Refused, require_owner, require_rule
from savage_rules.referee.events import DamageRolled, DamageTaken
from savage_rules.referee.ledger import Ledger
from savage_rules.referee.rulings import Act, Attack, Damage, Notice, TraitRoll, Try
from savage_rules.referee.verdict import judged_damage, successes

HITS = ("hit", "raise")


def shots_to_roll(ledger: Ledger, attack: Attack) -> list[int]:
    """The attack's hits that have no damage yet."""
    if attack.undone or attack.own_damage:
        return []
    rolled = {damage.shot for damage in ledger.following(attack.id, Damage)}
    return [shot for shot, outcome in enumerate(_outcomes(attack)) if outcome in HITS and shot not in rolled]


def roll_damage(desk: Desk, user: User, command: RollDamage) -> None:
    require_rule(desk.rules.damage.enabled, "damage.enabled")
    named = desk.ruling(user, command.ref) if command.ref else None
    if isinstance(named, Damage):
        _roll_raise_die(desk, user, named)
        return
    if isinstance(named, Attack) and named.own_damage:
        raise Refused("own_damage")
    hits = [
        attack
        for attack in ([named] if named else desk.ledger.standing(Attack))
        if isinstance(attack, Attack)
        and (user.gm or user.hears(attack.audience))
        and shots_to_roll(desk.ledger, attack)
    ]
    if not hits:
        lacking = [d for d in desk.ledger.standing(Damage) if d.lacks_raise_die and user.hears(d.audience)]
        if named or not lacking:
            raise Refused("no_hit")
        _roll_raise_die(desk, user, lacking[-1])
        return
    attack = ([hit for hit in hits if user.commands(hit.by)] or hits)[-1]
    attacker = desk.own_figure(user, attack.by.id)
    formula = rule.formula_of(attack.arms, attack.melee)
    if not formula:
        raise Refused("no_formula", name=attacker.name)
    dice = tuple(
        roll_die(desk.dice, sides, f"damage {attacker.id}") for sides in rule.dice_of(formula, attacker)
    )
    _issue(
        desk,
        attack,
        attacker,
        Try(throw=Throw(dice=dice)),
        rule.sheet_bonuses(attacker, attack.arms, formula),
    )


def on_damage_rolled(desk: Desk, roll: DamageRolled) -> None:
    """Match it to the roller's latest hit with that weapon, since its last turn began."""
    attacker, ledger = desk.state.figure(roll.figure), desk.ledger
    if not attacker or ledger.paused or not desk.rules.damage.enabled:
        return
    attacks = [
        attack
        for attack in ledger.standing(Attack)
        if attack.by.id == attacker.id
        and attack.last_turn == ledger.last_turn.get(attacker.id)
        and _is_made_with(attack, roll.weapon, attacker)
        and desk.state.figure(attack.on.id)
    ]
    attacks = [attack for attack in attacks if attack.on.id == roll.target] or attacks
    if roll.reroll:
        by_id = {attack.id: attack for attack in attacks}
        for damage in [damage for damage in ledger.standing(Damage) if damage.cause in by_id][-1:]:
            attack = by_id[damage.cause or ""]
            another = _with_raise_die(desk, _try_in(roll, attack, attacker, damage.shot), attack, damage.shot)
            damage = replace(damage, audience=damage.audience or roll.audience)
            bennies.add_try(
                desk, damage, replace(another, bonus=bennies.bonus_in(roll.modifiers, damage.weighed))
            )
        return
    for attack in [attack for attack in attacks if shots_to_roll(ledger, attack)][-1:]:
        first = _try_in(roll, attack, attacker, shots_to_roll(ledger, attack)[0])
        _issue(desk, attack, attacker, first, roll.modifiers, roll.ap, roll.audience)


def _is_made_with(attack: Attack, item: str | None, attacker: Figure) -> bool:
    """A power's damage is rolled from an item that is none of the sheet's weapons."""
    weapon = attack.arms.weapon
    if weapon and weapon.power:
        return attacker.sheet.weapon(item) is None
    return item in (None, weapon and weapon.id)


def soak(desk: Desk, user: User, command: Soak) -> None:
    if command.figure:
        desk.own_figure(user, command.figure)
    damage = _meant(desk, user, command.ref, command.figure, can_soak)
    target = desk.own_figure(user, damage.on.id)
    if not can_soak(damage):
        raise Refused("nothing_to_soak", name=target.name)
    bennies.require_benny(desk, target)
    # Only older wounds weigh on the roll.
    hits = hits_on(desk.ledger, target.id) if damage.applied else []
    since = (write for hit in hits if hit.applied_order >= damage.applied_order for write in hit.written)
    older = target.sheet.wounds - sum(write.amount for write in since if write.what == "wounds")
    roll = trait_rolls.rolled(desk, replace(target, sheet=replace(target.sheet, wounds=older)), "vigor")
    desk.revise(replace(damage, overrides_before_soak=len(damage.overrides)))
    desk.issue(replace(roll, purpose="soak", cause=damage.id, audience=damage.audience))


def _meant(
    desk: Desk, user: User, ref: Ref | None, figure: str | None, is_due: Callable[[Damage], bool]
) -> Damage:
    """Left out, it is the latest that waits for this user, or else the latest."""
    theirs = (
        d for d in desk.ledger.standing(Damage) if user.commands(d.on) and (user.gm or user.hears(d.audience))
    )
    waiting = [d.id for d in theirs if not ref and figure in (None, d.on.id) and is_due(d)]
    return desk.ruling_of_kind(
        user, ref, Damage, lambda d: d.id in waiting if waiting else figure in (None, d.on.id)
    )


def can_soak(damage: Damage) -> bool:
    return damage.stands and damage.wounds > 0 and damage.soak is None and not damage.applied_elsewhere


def can_apply(damage: Damage) -> bool:
    changes_sheet = damage.shaken or damage.wounds > 0 or ends_older_shaken(damage)
    return damage.stands and changes_sheet and not damage.applied and not damage.applied_elsewhere


def ends_older_shaken(damage: Damage) -> bool:
    """Soaking every wound does."""
    return bool(
        damage.was_shaken and damage.dealt and damage.soak and not damage.wounds and not damage.shaken
    )


def apply(desk: Desk, user: User, command: Apply) -> None:
    require_rule(desk.rules.damage.apply != "never", "damage.apply")
    require_rule(not desk.rules.referee.advice_only, "referee.advice_only")
    damage = _meant(desk, user, command.ref, None, can_apply)
    target = desk.own_figure(user, damage.on.id)
    if not damage.stands or damage.applied or damage.applied_elsewhere:
        raise Refused("already_applied" if damage.stands else "does_not_fit", number=damage.number)
    desk.revise(as_applied(desk.ledger, damage, target))
    desk.did(Act(what="applied", ruling=damage.id))


def as_applied(ledger: Ledger, damage: Damage, target: Figure) -> Damage:
    """The sheet is read again: another hit may have been applied since this one was rolled."""
    earlier = sorted(
        (d for d in hits_on(ledger, target.id) if d.id != damage.id), key=lambda d: d.applied_order
    )
    was_shaken = "shaken" in target.statuses and (damage.was_shaken or not damage.soak)
    shaking = [one.id for one in earlier if one.applied and one.stands and one.shaken]
    applied = replace(
        damage,
        applied=True,
        applied_order=earlier[-1].applied_order + 1 if earlier else 1,
        was_shaken=was_shaken,
        shaken_by=shaking[-1] if was_shaken and shaking else None,
        wounds_before=target.sheet.wounds,
    )
    return judged_damage(applied)


def hits_on(ledger: Ledger, figure: str) -> list[Damage]:
    return [damage for damage in ledger.standing(Damage) if damage.on.id == figure]


def follow_earlier_hit(desk: Desk, damage: Damage, more_wounds: int) -> None:
    """The hits applied after one that has changed met a different sheet."""
    counts = damage.applied and damage.stands
    left_shaken = (counts and damage.shaken) or (
        damage.was_shaken and not (counts and ends_older_shaken(damage))
    )
    for later in hits_on(desk.ledger, damage.on.id):
        if later.applied and later.applied_order > damage.applied_order > 0:
            was_shaken = left_shaken if later.shaken_by == damage.id else later.was_shaken
            desk.revise(
                judged_damage(
                    replace(later, was_shaken=was_shaken, wounds_before=later.wounds_before + more_wounds)
                )
            )


def on_damage_taken(desk: Desk, event: DamageTaken) -> None:
    """It closes our Apply. If that was clicked already, the GM must hear of it."""
    hits = [damage for damage in desk.ledger.standing(Damage) if damage.on.id == event.figure and damage.hit]
    if waiting := [damage for damage in hits if can_apply(damage)]:
        same = [damage for damage in waiting if damage.total == event.total]
        desk.revise(replace((same or waiting)[-1], applied_elsewhere=True))
    elif hits and hits[-1].applied and _is_fresh(desk.ledger, hits[-1]):
        # The statuses are now the system's as much as ours, so taking ours back must leave them.
        written = tuple(
            w if w.what in ("wounds", "bennies") else replace(w, effective=False) for w in hits[-1].written
        )
        desk.revise(replace(hits[-1], applied_elsewhere=True, written=written))
        details = {"name": hits[-1].on.name, "number": hits[-1].number}
        desk.write(Notice(what="applied_twice", details=details, audience=GM_ONLY))


def _is_fresh(ledger: Ledger, damage: Damage) -> bool:
    """Whether nobody has attacked since."""
    return next((r.id for r in reversed(ledger.standing(Attack))), None) == damage.cause


def follow_attack(desk: Desk, attack: Attack, earlier: Attack) -> None:
    """An override or a reroll may have made a hit a miss or a raise, or changed what the attack lends it."""
    outcomes = _outcomes(attack)
    changed = [
        key for key in rule.LENT if total_of(attack.modifiers, key) != total_of(earlier.modifiers, key)
    ]
    for damage in desk.ledger.following(attack.id, Damage):
        outcome = outcomes[damage.shot] if damage.shot < len(outcomes) else "miss"
        if changed:
            weighed = rule.with_attack_bonuses(without(damage.weighed, changed), attack.modifiers, desk.rules)
            damage = replace(damage, weighed=weighed)
        desk.revise(judged_damage(replace(damage, hit=outcome in HITS, raised=outcome == "raise")))


def follow_soak(desk: Desk, damage: Damage) -> None:
    rolls = desk.ledger.following(damage.id, TraitRoll)
    desk.revise(judged_damage(replace(damage, soak=successes(rolls[-1]) if rolls else None)))


def _outcomes(attack: Attack) -> list[str]:
    return [outcome for _, outcome in attack.results] or [attack.outcome]


def _raise_sides(attack: Attack) -> int:
    return attack.arms.weapon.raise_die if attack.arms.weapon else 6


def _try_in(roll: DamageRolled, attack: Attack, attacker: Figure, shot: int) -> Try:
    """After a raise, a die beyond the weapon's own is its raise die, labelled or not."""
    formula = rule.formula_of(attack.arms, attack.melee)
    has_extra = formula is not None and len(roll.dice) > len(rule.dice_of(formula, attacker))
    if not roll.raise_die and has_extra and _outcomes(attack)[shot:][:1] == ["raise"]:
        return Try(throw=Throw(dice=roll.dice[:-1]), raise_die=roll.dice[-1], by_referee=False)
    return Try(throw=Throw(dice=roll.dice), raise_die=roll.raise_die, by_referee=False)


def _with_raise_die(desk: Desk, one: Try, attack: Attack, shot: int) -> Try:
    if one.raise_die or _outcomes(attack)[shot:][:1] != ["raise"]:
        return one
    return replace(one, raise_die=roll_die(desk.dice, _raise_sides(attack), f"damage {attack.by.id} raise"))


def _roll_raise_die(desk: Desk, user: User, damage: Damage) -> None:
    """For a hit that became a raise after its damage was rolled."""
    require_owner(user, damage.by)
    if not damage.stands or not damage.lacks_raise_die:
        raise Refused("no_hit")
    die = roll_die(desk.dice, damage.raise_sides, f"damage {damage.by.id} raise")
    bennies.set_tries(
        desk, damage, tuple(replace(one, raise_die=one.raise_die or die) for one in damage.tries)
    )


def _issue(
    desk: Desk,
    attack: Attack,
    attacker: Figure,
    first: Try,
    modifiers: Modifiers,
    ap: int | None = None,
    of_roll: Audience | None = None,
) -> None:
    target, weapon, shot = (
        desk.figure(attack.on.id),
        attack.arms.weapon,
        shots_to_roll(desk.ledger, attack)[0],
    )
    power = weapon.power if weapon else ()
    damage = Damage(
        power=power,
        by=attacker.who,
        on=target.who,
        weapon=weapon.name if weapon else "",
        shot=shot,
        tries=(_with_raise_die(desk, first, attack, shot),),
        weighed=rule.with_attack_bonuses(modifiers, attack.modifiers, desk.rules),
        raise_sides=_raise_sides(attack),
        raised=_outcomes(attack)[shot] == "raise",
        weapon_ap=(weapon.ap if weapon else 0) + attacker.sheet.ap_bonus if ap is None or power else ap,
        armor=target.sheet.armor,
        sheet_toughness=target.sheet.toughness,
        was_shaken="shaken" in target.statuses,
        wounds_before=target.sheet.wounds,
        cause=attack.id,
        audience=audience_for(target, of_roll=attack.audience or of_roll),
    )
    desk.issue(
        as_applied(desk.ledger, damage, target)
        if desk.rules.damage.apply == "auto" and not desk.rules.referee.advice_only
        else judged_damage(damage)
    )
