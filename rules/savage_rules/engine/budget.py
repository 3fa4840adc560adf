"""Refusing an event that would take more work than one event may."""

from savage_rules.engine import events
from savage_rules.engine.audience import GM_ONLY, reply_to
from savage_rules.engine.ledger import Leg, MoveHistory
from savage_rules.engine.replies import Notice, Refusal
from savage_rules.engine.transaction import Transaction


def refuse(transaction: Transaction, event: events.Event) -> None:
    """Say once what was not ruled on. The entry is journalled, so the same event is not tried again."""
    if isinstance(event, events.Said):
        details = {"word": event.command.verb.replace("_", "-")}
        transaction.write(Refusal(reason="too_much_work", details=details, audience=reply_to(event.user)))
    elif isinstance(event, events.Moved) and (mover := transaction.state.figure(event.figure)):
        leg = Leg(figure=mover.who, origin=event.origin, uncounted="too_much_work")
        transaction.write(MoveHistory(figure=mover.id, leg=leg))
        transaction.write(Notice(what="move_too_much_work", details={"name": mover.name}, audience=GM_ONLY))
    elif isinstance(event, events.Rolled | events.DamageRolled) and (
        by := transaction.state.figure(event.figure)
    ):
        transaction.write(Notice(what="roll_too_much_work", details={"name": by.name}, audience=GM_ONLY))
    else:
        transaction.write(Notice(what="too_much_work", details={"name": event.type}, audience=GM_ONLY))
