"""A recovery roll that was made on the sheet, as the game system's own prompt has it made in an outage."""

from savage_rules.combat.attack import Defence
from savage_rules.dice import STANDARD_TN
from savage_rules.engine.audience import audience_for
from savage_rules.engine.events import Rolled
from savage_rules.engine.modifiers import PlannedRoll, modifiers_for
from savage_rules.engine.ruling import Attempt
from savage_rules.engine.transaction import Transaction
from savage_rules.features.shaken.shaken import recovery_of
from savage_rules.features.trait_rolls.rulings import TraitRoll
from savage_rules.features.trait_rolls.verdict import FAILURES, judged
from savage_rules.figure import Figure
from savage_rules.modifiers import taken_out


def note_failure(transaction: Transaction, figure: Figure, roll: Rolled) -> bool:
    """Take a failed Spirit roll as the answer to the card that asks this figure, and say whether it was one.

    A success is left to the game system, which has lifted Shaken itself, perhaps long before we hear of it.
    """
    if roll.trait != "spirit" or roll.reroll or not roll.certain or "shaken" not in figure.statuses:
        return False
    card, turn = recovery_of(transaction.ledger, figure.id), transaction.ledger.turn_of(figure.id)
    if not card or (figure.id, "shaken") not in [(who.id, status) for who, status in card.asked]:
        return False
    if any(
        isinstance(r, TraitRoll) and r.purpose == "shaken" and not r.undone
        for r in transaction.ledger.of_turn(turn)
    ):
        return False
    planned = PlannedRoll(kind="recovery", roller=figure, trait="spirit", by_referee=False)
    weighed = modifiers_for(transaction.state, planned, roll.modifiers)
    ruling = judged(
        TraitRoll(
            by=figure.who,
            trait="spirit",
            purpose="shaken",
            tries=(Attempt(throw=roll.throw, by_referee=False),),
            last_turn=transaction.ledger.last_turn.get(figure.id),
            is_action=False,
            turn=turn,
            cause=card.id,
            weighed=weighed,
            replaced=taken_out(roll.modifiers, weighed),
            defence=Defence(tn=STANDARD_TN),
            source=roll.source,
            audience=audience_for(figure, of_roll=roll.audience),
        )
    )
    if ruling.outcome not in FAILURES:
        return False
    transaction.issue(ruling)
    return True
