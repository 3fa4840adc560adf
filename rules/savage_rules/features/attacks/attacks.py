"""This module rules on attacks, whoever rolls the dice."""

from fractions import Fraction

from savage_rules import work
from savage_rules.combat import weapons
from savage_rules.combat.attack import Assessment, Flag, measure_attack, sheet_bonuses
from savage_rules.combat.free_attacks import bar_to_striking
from savage_rules.combat.traits import Pool, pool_for
from savage_rules.combat.weapons import WeaponChoice
from savage_rules.dice import Throw, roll_trait
from savage_rules.engine.audience import User, audience_for
from savage_rules.engine.events import Rolled
from savage_rules.engine.ledger import Ledger
from savage_rules.engine.modifiers import PlannedRoll, modifiers_for
from savage_rules.engine.ruling import Attempt, RulingId, TurnKey
from savage_rules.engine.state import State
from savage_rules.engine.transaction import Refused, Transaction
from savage_rules.features.actions.account import lacks_penalty, turn_to_act
from savage_rules.features.actions.modifiers import kept_from_last_turn
from savage_rules.features.attacks.commands import RollAttack
from savage_rules.features.attacks.rulings import Attack, Moment
from savage_rules.features.free_attacks.rulings import FreeAttack, open_offers
from savage_rules.features.holds.rulings import Hold, Interrupt
from savage_rules.features.trait_rolls.verdict import judged, overridden_modifiers
from savage_rules.figure import Figure
from savage_rules.modifiers import Modifiers, named, taken_out, total_of, with_owed
from savage_rules.odds import chance
from savage_rules.record import record, replace

_STEPS_TO_SHOW = 600


@record
class Plan:
    """A plan is an attack before its dice."""

    attacker: Figure
    target: Figure
    arms: WeaponChoice
    melee: bool
    trait: str
    turn: TurnKey | None = None
    """The attack is one of this turn's actions."""
    offer: FreeAttack | None = None
    contest: Interrupt | None = None
    """An attack that was held has the opposed roll that let it in."""


@record
class Preview:
    """A preview shows what an offer's strike would be, were it taken now."""

    arms: WeaponChoice
    pool: Pool
    assessment: Assessment
    modifiers: Modifiers
    tn: int
    chance: Fraction | None


def moment_of(state: State, figure: Figure) -> Moment:
    """Note the figure's turn and its open offers, which decide what an attack made now counts as."""
    return Moment(
        own_turn=turn_to_act(state.ledger, figure.id),
        last_turn=state.ledger.last_turn.get(figure.id),
        offers=tuple(offer.id for offer in open_offers(state.ledger) if offer.by.id == figure.id),
    )


def plan_attack(
    state: State, attacker: Figure, target: Figure, arms: WeaponChoice, trait: str | None, moment: Moment
) -> Plan:
    """Plan an attack. A melee attack out of turn answers the attacker's open offer on that target."""
    turn, weapon, grid = moment.own_turn, arms.weapon, state.grid(attacker.scene)
    offered = (one for one in open_offers(state.ledger) if one.id in moment.offers and one.on.id == target.id)
    offer = None if turn else next(offered, None)
    contest = _contest_in(state.ledger, turn, target)
    target = as_interrupted(target, contest) if contest else target
    if trait == "fighting":
        melee = True
    elif not weapon:
        melee = trait is None
    elif weapon.melee and weapon.ranged:
        melee = trait is None and (bool(offer) or not grid or grid.adjacent(attacker.place, target.place))
    else:
        melee = weapon.melee and trait != "shooting"
    trait = trait or weapons.skill_for(weapon, melee)
    if offer and melee:
        return _answering(offer, attacker, target, arms, trait)
    return Plan(
        attacker=attacker, target=target, arms=arms, melee=melee, trait=trait, turn=turn, contest=contest
    )


def as_interrupted(enemy: Figure, contest: Interrupt) -> Figure:
    """Put the enemy where it set the trigger off, unless it was the quicker."""
    if not contest.holder_is_in_time:
        return enemy
    return enemy.posed(contest.enemy_at or enemy.place, contest.enemy_posture or enemy.posture)


def _contest_in(ledger: Ledger, turn: TurnKey | None, target: Figure) -> Interrupt | None:
    taken = (one for one in ledger.of_turn(turn) if isinstance(one, Hold) and one.state == "taken")
    contests = (contest for held in taken for contest in ledger.following(held.id, Interrupt))
    return next((contest for contest in contests if contest.enemy.id == target.id), None)


def _settled_by_trigger(plan: Plan) -> list[Flag]:
    """List the checks that were passed when the trigger went off, and that nothing since then can fail."""
    if plan.offer:
        return [] if plan.offer.provocation.trigger == "gm" else ["out_of_reach"]
    if not plan.contest or not plan.contest.holder_is_in_time:
        return []
    settled: list[Flag] = ["not_able"] if plan.contest.is_tie else []
    if plan.contest.when:
        settled.append("out_of_reach" if plan.contest.when == "adjacent" else "no_sight")
    return settled


def assess(state: State, plan: Plan, brought: Modifiers, *, by_referee: bool) -> Assessment:
    """Measure a planned attack on the board, and put what it brought through the modifier pipeline."""
    attacker, target = plan.attacker, plan.target
    others = state.figures_around(attacker.scene, [target.place], 1) if plan.melee else ()
    grid = state.grid(attacker.scene)
    seen = measure_attack(attacker, target, plan.arms, plan.melee, others, grid, state.rules)
    roll = PlannedRoll(
        kind="attack",
        roller=attacker,
        trait=plan.trait,
        by_referee=by_referee,
        turn=plan.turn,
        target=target,
        weapon=plan.arms.weapon,
        melee=plan.melee,
        free=plan.offer is not None,
        distance=seen.distance,
        gang_up=seen.gang_up.bonus if seen.gang_up else 0,
    )
    modifiers = modifiers_for(state, roll, brought)
    flags = (*seen.flags, *_flags_of_turn(state, plan, brought, modifiers))
    if flags:
        settled = _settled_by_trigger(plan)
        flags = tuple(flag for flag in flags if flag not in settled)
    return replace(seen, modifiers=modifiers, flags=flags)


def _flags_of_turn(state: State, plan: Plan, brought: Modifiers, final: Modifiers) -> tuple[Flag, ...]:
    """Flag a free attack that is newly wild, or a second action that has no multi-action penalty."""
    if plan.offer and total_of(brought, "wild_attack"):
        return () if total_of(kept_from_last_turn(state, plan.attacker), "wild_attack") else ("not_standard",)
    if plan.turn and lacks_penalty(state.ledger.of_turn(plan.turn), final, state.rules):
        return ("second_action",)
    return ()


def rule_on(
    transaction: Transaction,
    plan: Plan,
    throw: Throw,
    brought: Modifiers,
    *,
    chat: Rolled | None = None,
    cause: RulingId | None = None,
) -> Attack:
    """Judge the dice of a planned attack and issue the ruling. `chat` is None for the referee's own."""
    work.spend(_STEPS_TO_SHOW)
    by_referee, of_roll = chat is None, chat.audience if chat else None
    assessment, offer = assess(transaction.state, plan, brought, by_referee=by_referee), plan.offer
    if offer:
        transaction.revise(replace(offer, state="taken"))
    trait, contest = plan.attacker.sheet.traits.get(plan.trait), plan.contest.id if plan.contest else None
    secret_of = () if offer and offer.revealed else (plan.attacker, plan.target)
    attack = Attack(
        by=plan.attacker.who,
        on=plan.target.who,
        trait=plan.trait,
        trait_name=trait.name if trait else "",
        arms=plan.arms,
        melee=plan.melee,
        tries=(Attempt(throw=throw, by_referee=by_referee, private=of_roll is not None),),
        last_turn=transaction.ledger.last_turn.get(plan.attacker.id),
        is_action=plan.turn is not None,
        weighed=assessment.modifiers,
        replaced=() if by_referee else taken_out(brought, assessment.modifiers),
        defence=assessment.defence,
        distance=assessment.distance,
        gang_up=assessment.gang_up,
        flags=assessment.flags,
        turn=plan.turn,
        free=offer is not None,
        source=chat.source if chat else "",
        certain=not chat or chat.certain,
        own_damage=bool(chat and chat.own_damage),
        held=contest,
        cause=offer.id if offer else cause or contest,
        overrides=offer.overrides if offer else (),
        audience=audience_for(*secret_of, of_roll=(offer and offer.audience) or of_roll),
    )
    return transaction.issue(judged(attack))


def roll_attack(transaction: Transaction, user: User, command: RollAttack) -> None:
    """Roll the attack that a command asks for."""
    attacker, target = transaction.own_figure(user, command.figure), transaction.figure(command.target)
    require_two(attacker, target)
    chosen = attacker.sheet.weapon(command.weapon)
    arms = WeaponChoice(weapon=chosen) if chosen else weapons.first_arms(attacker.sheet)
    plan = plan_attack(
        transaction.state, attacker, target, arms, None, moment_of(transaction.state, attacker)
    )
    if command.wild and (not plan.melee or plan.offer):
        raise Refused("no_wild_attack")
    roll_plan(
        transaction, plan, named(wild_attack=transaction.rules.attack.wild_attack if command.wild else 0)
    )


def strike(transaction: Transaction, offer: FreeAttack) -> None:
    """Roll the free attack of an offer, or refuse if the attacker cannot strike."""
    if bar := bar_to(transaction.state, offer):
        raise Refused("cannot_strike", name=offer.by.name, why=bar)
    roll_plan(
        transaction, _plan_strike(transaction.figure(offer.by.id), transaction.figure(offer.on.id), offer)
    )


def bar_to(state: State, offer: FreeAttack) -> str | None:
    """Say why an open offer cannot be taken just now. The GM's own needs only an able figure."""
    attacker, target = state.figure(offer.by.id), state.figure(offer.on.id)
    if not attacker or not target or not (attacker.has_sheet and target.has_sheet):
        return "gone"
    return (
        attacker.disabled_by if offer.provocation.trigger == "gm" else bar_to_striking(attacker, state.rules)
    )


def preview(state: State, offer: FreeAttack) -> Preview | None:
    """Work out an offer's modifiers and odds, or return None if either figure is gone."""
    attacker, target = state.figure(offer.by.id), state.figure(offer.on.id)
    if not attacker or not target:
        return None
    plan = _plan_strike(attacker, target, offer)
    pool = _pool(state, plan)
    assessment = assess(state, plan, pool.modifiers, by_referee=True)
    modifiers = overridden_modifiers(assessment.modifiers, offer)
    tn = int(offer.overridden.get("tn", assessment.defence.tn))
    odds = chance(pool.sides, pool.wild_sides, total_of(modifiers), tn)
    return Preview(
        arms=plan.arms,
        pool=pool,
        assessment=assessment,
        modifiers=modifiers,
        tn=tn,
        chance=odds,
    )


def require_two(attacker: Figure, target: Figure) -> None:
    """Refuse unless these are two figures on one scene."""
    if attacker.id == target.id:
        raise Refused("same_figure", name=attacker.name)
    if attacker.scene != target.scene:
        raise Refused("other_scene", name=target.name)


def _plan_strike(attacker: Figure, target: Figure, offer: FreeAttack) -> Plan:
    """Plan the free attack that the referee rolls, with the attacker's best melee weapon."""
    arms = weapons.melee_arms(attacker.sheet)
    return _answering(offer, attacker, target, arms, weapons.skill_for(arms.weapon, melee=True))


def _answering(offer: FreeAttack, attacker: Figure, target: Figure, arms: WeaponChoice, trait: str) -> Plan:
    """Plan a free attack with both figures where they stood when it was provoked."""
    return Plan(
        attacker=replace(attacker, place=offer.provocation.by_place),
        target=target.posed(offer.provocation.at, offer.posture),
        arms=arms,
        melee=True,
        trait=trait,
        offer=offer,
    )


def _pool(state: State, plan: Plan) -> Pool:
    """Give the attacker's dice, with all that the game system would add to them."""
    rules = state.rules
    pool = pool_for(plan.attacker, plan.trait, rules)
    bonuses = sheet_bonuses(plan.attacker, plan.target, plan.arms, plan.melee, rules)
    return replace(pool, modifiers=(*pool.modifiers, *bonuses)) if bonuses else pool


def roll_plan(
    transaction: Transaction, plan: Plan, chosen: Modifiers = (), cause: RulingId | None = None
) -> None:
    """Roll the dice of a planned attack and rule on it. `chosen` holds options such as a Wild Attack."""
    pool = _pool(transaction.state, plan)
    throw = roll_trait(
        transaction.dice, pool.sides, pool.wild_sides, f"attack {plan.attacker.id} {plan.target.id}"
    )
    rule_on(transaction, plan, throw, with_owed(pool.modifiers, chosen), cause=cause)
