"""This module handles the trait rolls that arrive from chat."""

from collections.abc import Iterable
from itertools import islice

from savage_rules.combat import weapons
from savage_rules.combat.attack import Defence
from savage_rules.combat.traits import is_action, of_the_mind
from savage_rules.combat.weapons import WeaponChoice
from savage_rules.dice import STANDARD_TN
from savage_rules.engine.audience import GM_ONLY, User, audience_for
from savage_rules.engine.events import Rolled
from savage_rules.engine.modifiers import PlannedRoll, modifiers_for
from savage_rules.engine.replies import Notice
from savage_rules.engine.ruling import Attempt, RulingId
from savage_rules.engine.transaction import Transaction, require_owner
from savage_rules.features import bennies
from savage_rules.features.actions.account import turn_to_act
from savage_rules.features.actions.rulings import Action
from savage_rules.features.attacks import attacks
from savage_rules.features.attacks.commands import ChooseTarget
from savage_rules.features.attacks.rulings import Attack, Moment, Untargeted
from savage_rules.features.free_attacks.rulings import open_offers
from savage_rules.features.movement.walking import warn_unmeasured
from savage_rules.features.shaken import sheet_recovery
from savage_rules.features.trait_rolls.rulings import Roll, TraitRoll
from savage_rules.features.trait_rolls.verdict import judged
from savage_rules.figure import OFF_MAP, Figure, Who
from savage_rules.modifiers import taken_out, without
from savage_rules.record import replace

_ATTACK_SKILLS = ("fighting", "shooting")
_MOST_CANDIDATES = 6
# A plain trait roll's card does not list these as replaced when the turn has made them worse.
_TURN_PENALTIES = ("multi_action", "running")


def on_roll(transaction: Transaction, roll: Rolled) -> None:
    """Take a roll from chat as a recovery, an attack, a reroll, a trait roll or just an action."""
    roller = transaction.state.figure(roll.figure)
    if not roller or not roller.has_sheet or transaction.ledger.paused:
        return
    if roll.source and _was_reported(transaction, roller, roll):
        return
    if sheet_recovery.note_failure(transaction, roller, roll):
        return
    is_attack = roll.weapon or roll.trait is None or roll.trait in _ATTACK_SKILLS
    if not is_attack or not transaction.rules.attack.enabled or roller.scene == OFF_MAP:
        if (
            roll.trait
            and transaction.rules.glow.enabled
            and of_the_mind(roller.sheet, roll.trait, transaction.rules)
        ):
            _judge_trait(transaction, roller, roll, roll.trait)
        else:
            _note_action(transaction, roller, roll)
    elif not (roll.reroll and _reroll(transaction, roller, roll)):
        target = transaction.state.figure(roll.target or "")
        if target and _is_target(roller, target):
            _judge(transaction, roller, target, roll, attacks.moment_of(transaction.state, roller))
        else:
            _ask_for_target(transaction, roller, roll)


def choose_target(transaction: Transaction, user: User, command: ChooseTarget) -> None:
    """Judge a waiting roll against the target that the user has named."""
    waiting = transaction.ruling_of_kind(user, command.ref, Untargeted, lambda ruling: not ruling.answered)
    attacker, target = transaction.figure(waiting.by.id), transaction.figure(command.target)
    require_owner(user, attacker)
    attacks.require_two(attacker, target)
    _give_target(transaction, waiting, attacker, target)


def _was_reported(transaction: Transaction, roller: Figure, roll: Rolled) -> bool:
    """Say whether the roll is known already. A second report can only add its target."""
    for ruling in transaction.ledger.latest_first():
        if isinstance(ruling, Untargeted) and ruling.roll.source == roll.source:
            target = transaction.state.figure(roll.target or "")
            if target and _is_target(roller, target) and not ruling.answered and not ruling.undone:
                _give_target(transaction, ruling, roller, target)
            return True
        if isinstance(ruling, Roll | Action) and roll.source in ruling.source.split("|"):
            return True
    return False


def _is_target(roller: Figure, target: Figure) -> bool:
    return target.has_sheet and target.id != roller.id and target.scene == roller.scene


def _give_target(transaction: Transaction, waiting: Untargeted, attacker: Figure, target: Figure) -> None:
    transaction.revise(replace(waiting, answered=True))
    _judge(
        transaction,
        attacker.posed(waiting.place, waiting.posture),
        target,
        waiting.roll,
        waiting.moment,
        waiting.id,
    )


def _arms(roller: Figure, roll: Rolled) -> WeaponChoice:
    if weapon := roller.sheet.weapon(roll.weapon):
        return WeaponChoice(weapon=weapon)
    if roll.trait is None:
        return weapons.first_arms(roller.sheet)
    return weapons.melee_arms(roller.sheet) if roll.trait == "fighting" else weapons.ranged_arms(roller.sheet)


def _judge(
    transaction: Transaction,
    attacker: Figure,
    target: Figure,
    roll: Rolled,
    moment: Moment,
    cause: RulingId | None = None,
) -> None:
    if not transaction.state.grid(attacker.scene):
        warn_unmeasured(transaction, attacker)
    plan = attacks.plan_attack(transaction.state, attacker, target, _arms(attacker, roll), roll.trait, moment)
    attacks.rule_on(
        transaction, plan, roll.throw, roll.modifiers if roll.certain else (), chat=roll, cause=cause
    )


def _ask_for_target(transaction: Transaction, attacker: Figure, roll: Rolled) -> None:
    grid = transaction.state.grid(attacker.scene)
    offered = {
        offer.on.id
        for offer in open_offers(transaction.ledger)
        if offer.by.id == attacker.id and not offer.secret
    }
    others = [
        other
        for other in transaction.state.figures_on(attacker.scene)
        if other.id != attacker.id and not other.concealed and not other.taken_out
    ]
    others.sort(key=lambda o: (o.id not in offered, grid.distance(attacker.place, o.place) if grid else 0))

    def nearest(figures: Iterable[Figure]) -> tuple[Who, ...]:
        """Name the first few in sight, since the list must not give away a foe behind a wall."""
        seen = (other.who for other in figures if not grid or grid.in_sight(attacker.place, other.place))
        return tuple(islice(seen, _MOST_CANDIDATES))

    waiting = Untargeted(
        by=attacker.who,
        place=attacker.place,
        posture=attacker.posture,
        moment=attacks.moment_of(transaction.state, attacker),
        roll=roll,
        candidates=nearest(o for o in others if o.opposes(attacker))
        or nearest(o for o in others if not o.opposes(attacker)),
        turn=turn_to_act(transaction.ledger, attacker.id),
        audience=audience_for(attacker, of_roll=roll.audience),
    )
    transaction.issue(waiting)


def _judge_trait(transaction: Transaction, figure: Figure, roll: Rolled, trait_key: str) -> None:
    """Give a card to a roll that madness or Charisma bears on, since the sheet knows of neither."""
    ledger, rules = transaction.ledger, transaction.rules
    own = (
        r
        for r in ledger.latest_first()
        if isinstance(r, TraitRoll) and r.by.id == figure.id and not r.by_referee
    )
    last = next(own, None)
    if roll.reroll and last and last.trait == trait_key and not last.undone:
        if roll.certain and last.certain:
            _add_reroll(transaction, figure, last, roll)
        return
    turn = turn_to_act(ledger, figure.id) if is_action(trait_key, rules) and not roll.reroll else None
    brought, trait = roll.modifiers if roll.certain else (), figure.sheet.traits.get(trait_key)
    planned = PlannedRoll(kind="trait", roller=figure, trait=trait_key, by_referee=False, turn=turn)
    modifiers = modifiers_for(transaction.state, planned, brought)
    ruling = TraitRoll(
        by=figure.who,
        trait=trait_key,
        trait_name=trait.name if trait else "",
        tries=(Attempt(throw=roll.throw, by_referee=False),),
        last_turn=ledger.last_turn.get(figure.id),
        is_action=turn is not None,
        turn=turn,
        weighed=modifiers,
        replaced=without(taken_out(brought, modifiers), _TURN_PENALTIES),
        defence=Defence(tn=STANDARD_TN),
        source=roll.source,
        certain=roll.certain,
        audience=audience_for(figure, of_roll=roll.audience),
    )
    transaction.issue(judged(ruling))


def _note_action(transaction: Transaction, figure: Figure, roll: Rolled) -> None:
    turn = turn_to_act(transaction.ledger, figure.id)
    if turn and not roll.reroll and is_action(roll.trait or "fighting", transaction.rules):
        transaction.issue(
            Action(
                figure=figure.who, source=roll.source, modifiers=roll.modifiers, turn=turn, audience=GM_ONLY
            ),
            undoable=False,
        )


def _reroll(transaction: Transaction, roller: Figure, roll: Rolled) -> bool:
    """Revise the figure's last attack, since a reroll does not say which roll it repeats."""
    own = (
        r
        for r in transaction.ledger.latest_first()
        if isinstance(r, Attack | Untargeted) and r.by.id == roller.id
    )
    last = next(own, None)
    if not last or last.undone:
        return False
    if (last if isinstance(last, Attack) else last.moment).last_turn != transaction.ledger.last_turn.get(
        roller.id
    ):
        return False
    if not roll.certain or not (last if isinstance(last, Attack) else last.roll).certain:
        return True
    _add_reroll(transaction, roller, last, roll)
    return True


def _add_reroll(
    transaction: Transaction, roller: Figure, last: Attack | TraitRoll | Untargeted, roll: Rolled
) -> None:
    if roll.audience and roll.audience != last.audience:
        last = replace(last, audience=GM_ONLY if last.secret else roll.audience)
    first = last.roll.throw if isinstance(last, Untargeted) else last.throw
    if first.critical_failure and not transaction.rules.bennies.reroll_double_ones:
        transaction.write(Notice(what="no_reroll", details={"name": roller.name}, audience=last.audience))
    elif isinstance(last, Untargeted):
        better = roll.throw.critical_failure or roll.throw.kept[0].total > first.kept[0].total
        transaction.revise(replace(last, roll=replace(roll, reroll=False)) if better else last)
    else:
        bonus = bennies.bonus_in(roll.modifiers, last.weighed)
        last = replace(last, source=f"{last.source}|{roll.source}")
        bennies.add_try(
            transaction,
            last,
            Attempt(throw=roll.throw, bonus=bonus, by_referee=False, private=bool(roll.audience)),
        )
