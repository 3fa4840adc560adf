"""Trait rolls that the referee makes."""

from savage_rules.combat.attack import Defence
from savage_rules.combat.traits import is_action, pool_for, with_burdens
from savage_rules.dice import STANDARD_TN, roll_trait
from savage_rules.figure import Figure
from savage_rules.modifiers import Modifiers, named, without
from savage_rules.record import replace
from savage_rules.referee.account import owed_by_action
from savage_rules.referee.audience import User, audience_for
from savage_rules.referee.commands import RollTrait
from savage_rules.referee.desk import Desk
from savage_rules.referee.rulings import TraitRoll, Try
from savage_rules.referee.verdict import judged


def roll_for(desk: Desk, user: User, command: RollTrait) -> None:
    figure, rules = desk.own_figure(user, command.figure), desk.rules
    turn = desk.ledger.turn_of(figure.id) if is_action(command.trait, rules) else None
    roll = rolled(desk, figure, command.trait, owed_by_action(desk.ledger.of_turn(turn), rules))
    desk.issue(replace(roll, turn=turn, is_action=turn is not None))


def rolled(desk: Desk, figure: Figure, trait_key: str, extra: Modifiers = ()) -> TraitRoll:
    """Rolled and judged, for the caller to give its purpose and issue."""
    rules = desk.rules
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
        tries=(Try(throw=roll_trait(desk.dice, pool.sides, pool.wild_sides, f"{trait_key} {figure.id}")),),
        last_turn=desk.ledger.last_turn.get(figure.id),
        is_action=False,
        weighed=(*modifiers, *extra),
        defence=Defence(tn=STANDARD_TN),
        audience=audience_for(figure),
    )
    return judged(roll)
