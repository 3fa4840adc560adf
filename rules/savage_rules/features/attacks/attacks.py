"""Rulings on attacks, whoever rolls the dice."""

from fractions import Fraction

from savage_rules import work
from savage_rules.combat import weapons
from savage_rules.combat.attack import Flag, Weighing, sheet_bonuses, weigh
from savage_rules.combat.free_attacks import bar_to_striking
from savage_rules.combat.own_modifiers import Situation, with_own
from savage_rules.combat.speciality import speciality_penalty
from savage_rules.combat.traits import Pool, pool_for, with_burdens
from savage_rules.combat.weapons import WeaponChoice
from savage_rules.dice import Throw, roll_trait
from savage_rules.engine.audience import User, audience_for
from savage_rules.engine.events import Rolled
from savage_rules.engine.ledger import Ledger
from savage_rules.engine.ruling import Attempt, RulingId, TurnKey
from savage_rules.engine.state import State
from savage_rules.engine.transaction import Refused, Transaction
from savage_rules.features.actions.account import carried_over, lacks_penalty, owed_by_action, turn_to_act
from savage_rules.features.attacks.commands import RollAttack
from savage_rules.features.attacks.rulings import Attack, Moment
from savage_rules.features.free_attacks.rulings import FreeAttack, open_offers
from savage_rules.features.holds.rulings import Hold, Interrupt
from savage_rules.features.trait_rolls.verdict import judged, overridden_modifiers
from savage_rules.figure import Figure
from savage_rules.modifiers import Modifiers, named, taken_out, total_of, with_owed, without
from savage_rules.odds import chance
from savage_rules.record import record, replace

_STEPS_TO_SHOW = 600


@record
class Plan:
    """An attack before its dice."""

    attacker: Figure
    target: Figure
    arms: WeaponChoice
    melee: bool
    trait: str
    turn: TurnKey | None = None
    """The attacker's turn, when the attack is one of its actions."""
    prompt: FreeAttack | None = None
    contest: Interrupt | None = None
    """The opposed roll, when the attack is the action that was held."""


@record
class Preview:
    """What a prompt's strike would be, were it taken now."""

    arms: WeaponChoice
    pool: Pool
    weighing: Weighing
    modifiers: Modifiers
    tn: int
    chance: Fraction | None


def moment_of(state: State, figure: Figure) -> Moment:
    return Moment(
        own_turn=turn_to_act(state.ledger, figure.id),
        last_turn=state.ledger.last_turn.get(figure.id),
        offers=tuple(offer.id for offer in open_offers(state.ledger) if offer.by.id == figure.id),
    )


def plan_attack(
    state: State, attacker: Figure, target: Figure, arms: WeaponChoice, trait: str | None, moment: Moment
) -> Plan:
    """A melee attack out of turn answers the attacker's open offer on that target."""
    turn, weapon, grid = moment.own_turn, arms.weapon, state.grid(attacker.scene)
    offered = (
        offer for offer in open_offers(state.ledger) if offer.id in moment.offers and offer.on.id == target.id
    )
    prompt = None if turn else next(offered, None)
    contest = _contest_in(state.ledger, turn, target)
    target = as_interrupted(target, contest) if contest else target
    if trait == "fighting":
        melee = True
    elif not weapon:
        melee = trait is None
    elif weapon.melee and weapon.ranged:
        melee = trait is None and (bool(prompt) or not grid or grid.adjacent(attacker.place, target.place))
    else:
        melee = weapon.melee and trait != "shooting"
    plan = Plan(
        attacker=attacker,
        target=target,
        arms=arms,
        melee=melee,
        trait=trait or weapons.skill_for(weapon, melee),
    )
    return _answering(plan, prompt) if prompt and melee else replace(plan, turn=turn, contest=contest)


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
    if plan.prompt:
        return [] if plan.prompt.provocation.trigger == "gm" else ["out_of_reach"]
    if not plan.contest or not plan.contest.holder_is_in_time:
        return []
    settled: list[Flag] = ["not_able"] if plan.contest.is_tie else []
    if plan.contest.when:
        settled.append("out_of_reach" if plan.contest.when == "adjacent" else "no_sight")
    return settled


def weigh_plan(state: State, plan: Plan, brought: Modifiers) -> Weighing:
    ledger, rules, attacker = state.ledger, state.rules, plan.attacker
    flags: tuple[Flag, ...] = ()
    modifiers = with_burdens(brought, attacker.sheet, plan.trait, rules)
    if rules.speciality.enabled:
        penalty = speciality_penalty(attacker.sheet, plan.trait, plan.arms.weapon, rules)
        modifiers = (*without(modifiers, ["speciality"]), *named(speciality=penalty))
    if plan.prompt:
        carried = carried_over(ledger.of_turn(ledger.last_turn.get(attacker.id)), rules)
        if total_of(modifiers, "wild_attack") and not total_of(carried, "wild_attack"):
            flags = ("not_standard",)
        modifiers = with_owed(modifiers, carried)
    elif plan.turn:
        modifiers = with_owed(modifiers, owed_by_action(ledger.of_turn(plan.turn), rules))
        flags = ("second_action",) if lacks_penalty(ledger.of_turn(plan.turn), modifiers, rules) else ()
    others, grid = state.figures_around(attacker.scene, [plan.target.place], 1), state.grid(attacker.scene)
    weighing = weigh(attacker, plan.target, plan.arms, plan.melee, modifiers, others, grid, rules)
    if rules.modifiers:
        situation = Situation(
            attacker=attacker,
            target=plan.target,
            weapon=plan.arms.weapon,
            skill=plan.trait,
            melee=plan.melee,
            free=plan.prompt is not None,
            distance=weighing.distance,
        )
        weighing = replace(weighing, modifiers=with_own(weighing.modifiers, situation, rules.modifiers))
    settled = _settled_by_trigger(plan)
    return replace(weighing, flags=tuple(flag for flag in (*weighing.flags, *flags) if flag not in settled))


def rule_on(
    transaction: Transaction,
    plan: Plan,
    throw: Throw,
    brought: Modifiers,
    *,
    chat: Rolled | None = None,
    cause: RulingId | None = None,
) -> Attack:
    work.spend(_STEPS_TO_SHOW)
    weighing, prompt = weigh_plan(transaction.state, plan, brought), plan.prompt
    by_referee, of_roll = chat is None, chat.audience if chat else None
    if prompt:
        transaction.revise(replace(prompt, state="taken"))
    trait, contest = plan.attacker.sheet.traits.get(plan.trait), plan.contest.id if plan.contest else None
    secret_of = () if prompt and prompt.revealed else (plan.attacker, plan.target)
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
        weighed=weighing.modifiers,
        replaced=() if by_referee else taken_out(brought, weighing.modifiers),
        defence=weighing.defence,
        distance=weighing.distance,
        gang_up=weighing.gang_up,
        flags=weighing.flags,
        turn=plan.turn,
        free=prompt is not None,
        source=chat.source if chat else "",
        certain=not chat or chat.certain,
        own_damage=bool(chat and chat.own_damage),
        held=contest,
        cause=prompt.id if prompt else cause or contest,
        overrides=prompt.overrides if prompt else (),
        audience=audience_for(*secret_of, of_roll=(prompt and prompt.audience) or of_roll),
    )
    return transaction.issue(judged(attack))


def roll_attack(transaction: Transaction, user: User, command: RollAttack) -> None:
    attacker, target = transaction.own_figure(user, command.figure), transaction.figure(command.target)
    require_two(attacker, target)
    chosen = attacker.sheet.weapon(command.weapon)
    arms = WeaponChoice(weapon=chosen) if chosen else weapons.first_arms(attacker.sheet)
    plan = plan_attack(
        transaction.state, attacker, target, arms, None, moment_of(transaction.state, attacker)
    )
    if command.wild and (not plan.melee or plan.prompt):
        raise Refused("no_wild_attack")
    roll_plan(
        transaction, plan, named(wild_attack=transaction.rules.attack.wild_attack if command.wild else 0)
    )


def strike(transaction: Transaction, prompt: FreeAttack) -> None:
    if bar := bar_to(transaction.state, prompt):
        raise Refused("cannot_strike", name=prompt.by.name, why=bar)
    roll_plan(
        transaction, _plan_strike(transaction.figure(prompt.by.id), transaction.figure(prompt.on.id), prompt)
    )


def bar_to(state: State, prompt: FreeAttack) -> str | None:
    """Why an open offer cannot be taken just now. The GM's own prompt needs only an able figure."""
    attacker, target = state.figure(prompt.by.id), state.figure(prompt.on.id)
    if not attacker or not target or not (attacker.has_sheet and target.has_sheet):
        return "gone"
    return (
        attacker.disabled_by if prompt.provocation.trigger == "gm" else bar_to_striking(attacker, state.rules)
    )


def preview(state: State, prompt: FreeAttack) -> Preview | None:
    attacker, target = state.figure(prompt.by.id), state.figure(prompt.on.id)
    if not attacker or not target:
        return None
    plan = _plan_strike(attacker, target, prompt)
    pool = _pool(state, plan)
    weighing = weigh_plan(state, plan, pool.modifiers)
    modifiers = overridden_modifiers(weighing.modifiers, prompt)
    tn = int(prompt.overridden.get("tn", weighing.defence.tn))
    odds = chance(pool.sides, pool.wild_sides, total_of(modifiers), tn)
    return Preview(arms=plan.arms, pool=pool, weighing=weighing, modifiers=modifiers, tn=tn, chance=odds)


def require_two(attacker: Figure, target: Figure) -> None:
    if attacker.id == target.id:
        raise Refused("same_figure", name=attacker.name)
    if attacker.scene != target.scene:
        raise Refused("other_scene", name=target.name)


def _plan_strike(attacker: Figure, target: Figure, prompt: FreeAttack) -> Plan:
    arms = weapons.melee_arms(attacker.sheet)
    trait = weapons.skill_for(arms.weapon, melee=True)
    return _answering(Plan(attacker=attacker, target=target, arms=arms, melee=True, trait=trait), prompt)


def _answering(plan: Plan, prompt: FreeAttack) -> Plan:
    """Both stand where they stood when it was provoked, however far either has gone since."""
    return replace(
        plan,
        prompt=prompt,
        attacker=replace(plan.attacker, place=prompt.provocation.by_place),
        target=plan.target.posed(prompt.provocation.at, prompt.posture),
    )


def _pool(state: State, plan: Plan) -> Pool:
    pool = pool_for(plan.attacker, plan.trait, state.rules)
    bonuses = sheet_bonuses(plan.attacker, plan.target, plan.arms, plan.melee, state.rules)
    return replace(pool, modifiers=(*pool.modifiers, *bonuses))


def roll_plan(
    transaction: Transaction, plan: Plan, chosen: Modifiers = (), cause: RulingId | None = None
) -> None:
    pool = _pool(transaction.state, plan)
    throw = roll_trait(
        transaction.dice, pool.sides, pool.wild_sides, f"attack {plan.attacker.id} {plan.target.id}"
    )
    rule_on(transaction, plan, throw, with_owed(pool.modifiers, chosen), cause=cause)
