"""Trait rolls that the referee makes."""

from typing import TypeVar

from savage_rules.combat.attack import Defence
from savage_rules.combat.traits import is_action, pool_for, with_burdens
from savage_rules.dice import STANDARD_TN, roll_trait
from savage_rules.engine.audience import User, audience_for
from savage_rules.engine.ruling import Attempt, Ruling
from savage_rules.engine.transaction import Transaction
from savage_rules.features.actions.account import owed_by_action, turn_to_act
from savage_rules.features.trait_rolls.commands import RollTrait
from savage_rules.features.trait_rolls.rulings import Roll, TraitRoll
from savage_rules.features.trait_rolls.verdict import judged
from savage_rules.figure import Figure
from savage_rules.modifiers import Modifiers, named, without
from savage_rules.record import replace

R = TypeVar("R", bound=Roll)


def roll_for(transaction: Transaction, user: User, command: RollTrait) -> None:
    transaction.issue(
        rolled_in_turn(transaction, transaction.own_figure(user, command.figure), command.trait)
    )


def rolled_in_turn(transaction: Transaction, figure: Figure, trait_key: str) -> TraitRoll:
    """As one of the turn's actions, where it is one."""
    turn = turn_to_act(transaction.ledger, figure.id) if is_action(trait_key, transaction.rules) else None
    roll = rolled(
        transaction, figure, trait_key, owed_by_action(transaction.ledger.of_turn(turn), transaction.rules)
    )
    return replace(roll, turn=turn, is_action=turn is not None)


def issue_within(transaction: Transaction, roll: R, cause: Ruling) -> R:
    """As part of another ruling, and on its card unless their audiences differ."""
    within = cause.kind if roll.audience == cause.audience else ""
    return transaction.issue(replace(roll, cause=cause.id, within=within), undoable=False)


def rolled(transaction: Transaction, figure: Figure, trait_key: str, extra: Modifiers = ()) -> TraitRoll:
    """Rolled and judged, for the caller to give its purpose and issue."""
    rules = transaction.rules
    pool, trait = pool_for(figure, trait_key, rules), figure.sheet.traits.get(trait_key)
    modifiers = with_burdens(pool.modifiers, figure.sheet, trait_key, rules)
    if trait_key == "fighting" and rules.posture.enabled:
        modifiers = (
            *without(modifiers, ["posture"]),
            *named(posture=rules.posture.stance(figure.posture).melee),
        )
    roll = TraitRoll(
        by=figure.who,
        trait=trait_key,
        trait_name=trait.name if trait else "",
        tries=(
            Attempt(
                throw=roll_trait(transaction.dice, pool.sides, pool.wild_sides, f"{trait_key} {figure.id}")
            ),
        ),
        last_turn=transaction.ledger.last_turn.get(figure.id),
        is_action=False,
        weighed=(*modifiers, *extra),
        defence=Defence(tn=STANDARD_TN),
        audience=audience_for(figure),
    )
    return judged(roll)
