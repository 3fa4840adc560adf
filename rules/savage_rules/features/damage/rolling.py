"""Rolling damage, and matching a damage roll from chat to its hit."""

from collections.abc import Iterable

from savage_rules.combat import damage as rule
from savage_rules.dice import Throw, roll_die
from savage_rules.engine.audience import User, audience_for
from savage_rules.engine.events import DamageRolled
from savage_rules.engine.ledger import Ledger
from savage_rules.engine.modifiers import PlannedRoll, modifiers_for
from savage_rules.engine.replies import Notice
from savage_rules.engine.ruling import Attempt, Ruling
from savage_rules.engine.transaction import Refused, Transaction, require_owner
from savage_rules.features import bennies
from savage_rules.features.attacks.rulings import Attack
from savage_rules.features.damage.applying import HITS, as_applied
from savage_rules.features.damage.commands import RollDamage
from savage_rules.features.damage.modifiers import damage_modifiers
from savage_rules.features.damage.rulings import Damage
from savage_rules.features.damage.verdict import judged_damage
from savage_rules.figure import Figure
from savage_rules.modifiers import Modifiers, total_of, without
from savage_rules.record import replace
from savage_rules.sheet import Weapon


def shots_to_roll(ledger: Ledger, attack: Attack) -> list[int]:
    """List the attack's hits that have no damage yet."""
    return shots_left(attack, ledger.following(attack.id, Damage))


def shots_left(attack: Attack, answers: Iterable[Ruling]) -> list[int]:
    """List the attack's hits that none of these rulings is the damage of."""
    if attack.undone or attack.own_damage:
        return []
    rolled = {damage.shot for damage in answers if isinstance(damage, Damage)}
    return [shot for shot, outcome in enumerate(_outcomes(attack)) if outcome in HITS and shot not in rolled]


def roll_damage(transaction: Transaction, user: User, command: RollDamage) -> None:
    named = transaction.ruling(user, command.ref) if command.ref else None
    if isinstance(named, Damage):
        _roll_raise_die(transaction, user, named)
        return
    if isinstance(named, Attack) and named.own_damage:
        raise Refused("own_damage")
    hits = [
        attack
        for attack in ([named] if named else transaction.ledger.standing(Attack))
        if isinstance(attack, Attack)
        and (user.gm or user.hears(attack.audience))
        and shots_to_roll(transaction.ledger, attack)
    ]
    if not hits:
        lacking = [
            d for d in transaction.ledger.standing(Damage) if d.lacks_raise_die and user.hears(d.audience)
        ]
        if named or not lacking:
            raise Refused("no_hit")
        _roll_raise_die(transaction, user, lacking[-1])
        return
    attack = ([hit for hit in hits if user.commands(hit.by)] or hits)[-1]
    attacker = transaction.own_figure(user, attack.by.id)
    formula = rule.formula_of(attack.arms, attack.melee)
    if not formula:
        raise Refused("no_formula", name=attacker.name)
    dice = tuple(
        roll_die(transaction.dice, sides, f"damage {attacker.id}")
        for sides in rule.dice_of(formula, attacker)
    )
    _issue(
        transaction,
        attack,
        attacker,
        Attempt(throw=Throw(dice=dice)),
        rule.sheet_bonuses(attacker, attack.arms, formula),
    )


def on_damage_rolled(transaction: Transaction, roll: DamageRolled) -> None:
    """Match it to the roller's latest hit with that weapon this turn, on its own target if it has one."""
    attacker, ledger = transaction.state.figure(roll.figure), transaction.ledger
    if not attacker or ledger.paused or not transaction.rules.damage.enabled:
        return
    attacks = [
        attack
        for attack in ledger.standing(Attack)
        if attack.by.id == attacker.id
        and attack.last_turn == ledger.last_turn.get(attacker.id)
        and _is_made_with(attack, roll.weapon, attacker)
        and transaction.state.figure(attack.on.id)
    ]
    if roll.target:
        attacks = [attack for attack in attacks if attack.on.id == roll.target]
        if not attacks:
            _rule_without_attack(transaction, roll, attacker)
            return
    if roll.reroll:
        by_id = {attack.id: attack for attack in attacks}
        for damage in [damage for damage in ledger.standing(Damage) if damage.cause in by_id][-1:]:
            attack = by_id[damage.cause or ""]
            another = _with_raise_die(
                transaction, _try_in(roll, attack, attacker, damage.shot), attack, damage.shot
            )
            _add_reroll(transaction, damage, another, roll)
        return
    for attack in [attack for attack in attacks if shots_to_roll(ledger, attack)][-1:]:
        first = _try_in(roll, attack, attacker, shots_to_roll(ledger, attack)[0])
        _issue(transaction, attack, attacker, _as_rolled(first, roll), roll.modifiers, roll)


def _rule_without_attack(transaction: Transaction, roll: DamageRolled, attacker: Figure) -> None:
    """Judge damage that is aimed at a figure whom the roller has not been seen to attack."""
    target = transaction.state.figure(roll.target or "")
    if not target or not target.has_sheet or target.id == attacker.id:
        return
    one = Attempt(throw=Throw(dice=roll.dice), raise_die=roll.raise_die, by_referee=False)
    if roll.reroll:
        # A reroll is targeted afresh by whoever clicks it, so its own first roll may be on another figure.
        for damage in [d for d in transaction.ledger.standing(Damage) if d.by.id == attacker.id][-1:]:
            _add_reroll(transaction, damage, one, roll)
        return
    weapon = attacker.sheet.weapon(roll.weapon)
    damage = _on(target, attacker, weapon, _as_rolled(one, roll), roll.ap)
    melee = bool(weapon and weapon.melee and not weapon.ranged)
    planned = PlannedRoll(
        kind="damage", roller=attacker, trait="", by_referee=False, target=target, weapon=weapon, melee=melee
    )
    modifiers = modifiers_for(transaction.state, planned, roll.modifiers)
    audience = audience_for(attacker, target, of_roll=roll.audience)
    _issue_judged(
        transaction,
        replace(damage, weighed=modifiers, raised=bool(roll.raise_die), audience=audience),
        late=roll.late,
    )


def _as_rolled(one: Attempt, roll: DamageRolled) -> Attempt:
    return replace(one, private=roll.audience is not None)


def _add_reroll(transaction: Transaction, damage: Damage, another: Attempt, roll: DamageRolled) -> None:
    damage = replace(damage, audience=damage.audience or roll.audience)
    if damage.soak is not None:
        transaction.write(
            Notice(what="soaked_already", details={"name": damage.on.name}, audience=damage.audience)
        )
    else:
        bonus = bennies.bonus_in(roll.modifiers, damage.weighed)
        bennies.add_try(transaction, damage, replace(_as_rolled(another, roll), bonus=bonus))


def _is_made_with(attack: Attack, item: str | None, attacker: Figure) -> bool:
    """A power's damage is rolled from an item that is none of the sheet's weapons."""
    weapon = attack.arms.weapon
    if weapon and weapon.power:
        return attacker.sheet.weapon(item) is None
    return item in (None, weapon and weapon.id)


def follow_attack(transaction: Transaction, attack: Attack, earlier: Attack) -> None:
    """An override or a reroll may have made a hit a miss or a raise, or changed what the attack lends it."""
    outcomes = _outcomes(attack)
    changed = [
        key for key in rule.LENT if total_of(attack.modifiers, key) != total_of(earlier.modifiers, key)
    ]
    for damage in transaction.ledger.following(attack.id, Damage):
        outcome = outcomes[damage.shot] if damage.shot < len(outcomes) else "miss"
        if changed:
            weighed = rule.with_attack_bonuses(
                without(damage.weighed, changed), attack.modifiers, transaction.rules
            )
            damage = replace(damage, weighed=weighed)
        transaction.revise(judged_damage(replace(damage, hit=outcome in HITS, raised=outcome == "raise")))


def _outcomes(attack: Attack) -> list[str]:
    outcomes: list[str] = [outcome for _, outcome in attack.results] or [attack.outcome]
    return ["miss"] * len(outcomes) if attack.forestalled else outcomes


def _raise_sides(attack: Attack) -> int:
    return attack.arms.weapon.raise_die if attack.arms.weapon else 6


def _try_in(roll: DamageRolled, attack: Attack, attacker: Figure, shot: int) -> Attempt:
    """After a raise, a die beyond the weapon's own is its raise die, labelled or not."""
    formula = rule.formula_of(attack.arms, attack.melee)
    has_extra = formula is not None and len(roll.dice) > len(rule.dice_of(formula, attacker))
    if not roll.raise_die and has_extra and _outcomes(attack)[shot:][:1] == ["raise"]:
        return Attempt(throw=Throw(dice=roll.dice[:-1]), raise_die=roll.dice[-1], by_referee=False)
    return Attempt(throw=Throw(dice=roll.dice), raise_die=roll.raise_die, by_referee=False)


def _with_raise_die(transaction: Transaction, one: Attempt, attack: Attack, shot: int) -> Attempt:
    if one.raise_die or _outcomes(attack)[shot:][:1] != ["raise"]:
        return one
    return replace(
        one, raise_die=roll_die(transaction.dice, _raise_sides(attack), f"damage {attack.by.id} raise")
    )


def _roll_raise_die(transaction: Transaction, user: User, damage: Damage) -> None:
    """For a hit that became a raise after its damage was rolled."""
    require_owner(user, damage.by)
    if not damage.stands or not damage.lacks_raise_die:
        raise Refused("no_hit")
    die = roll_die(transaction.dice, damage.raise_sides, f"damage {damage.by.id} raise")
    bennies.set_tries(
        transaction, damage, tuple(replace(one, raise_die=one.raise_die or die) for one in damage.tries)
    )


def _issue(
    transaction: Transaction,
    attack: Attack,
    attacker: Figure,
    first: Attempt,
    modifiers: Modifiers,
    chat: DamageRolled | None = None,
) -> None:
    ap, of_roll = (chat.ap, chat.audience) if chat else (None, None)
    target, shot = transaction.figure(attack.on.id), shots_to_roll(transaction.ledger, attack)[0]
    damage = replace(
        _on(target, attacker, attack.arms.weapon, _with_raise_die(transaction, first, attack, shot), ap),
        shot=shot,
        weighed=damage_modifiers(transaction.state, attacker, target, attack, modifiers, by_referee=not chat),
        raised=_outcomes(attack)[shot] == "raise",
        cause=attack.id,
        audience=audience_for(*[] if attack.revealed else [target], of_roll=attack.audience or of_roll),
    )
    _issue_judged(transaction, damage, late=bool(chat and chat.late))


def _on(target: Figure, attacker: Figure, weapon: Weapon | None, first: Attempt, ap: int | None) -> Damage:
    """Set a damage roll against the target's sheet as it now stands."""
    power = weapon.power if weapon else ()
    return Damage(
        power=power,
        by=attacker.who,
        on=target.who,
        weapon=weapon.name if weapon else "",
        shot=0,
        tries=(first,),
        weighed=(),
        raise_sides=weapon.raise_die if weapon else 6,
        weapon_ap=(weapon.ap if weapon else 0) + attacker.sheet.ap_bonus if ap is None or power else ap,
        armor=target.sheet.armor,
        sheet_toughness=target.sheet.toughness,
        was_shaken="shaken" in target.statuses,
        wounds_before=target.sheet.wounds,
    )


def _issue_judged(transaction: Transaction, damage: Damage, *, late: bool) -> None:
    at_once = (
        transaction.rules.damage.apply == "auto" and not transaction.rules.referee.advice_only and not late
    )
    transaction.issue(
        as_applied(transaction.ledger, damage, transaction.figure(damage.on.id))
        if at_once
        else judged_damage(damage)
    )
