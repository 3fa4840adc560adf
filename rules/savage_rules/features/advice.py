"""Advice only: the referee rules as ever, and changes nothing on the tabletop."""

from savage_rules.engine.audience import reply_to
from savage_rules.engine.effects import AskForSquare, Highlight
from savage_rules.engine.events import Event, Said
from savage_rules.engine.feature import Feature
from savage_rules.engine.replies import Notice
from savage_rules.engine.transaction import Transaction


def withhold_writes(transaction: Transaction, event: Event) -> None:
    """Squares that were asked for are still drawn, since nothing of them is stored."""
    if not transaction.rules.referee.advice_only:
        return
    drawn = [effect for effect in transaction.effects if isinstance(effect, Highlight | AskForSquare)]
    if isinstance(event, Said) and len(drawn) < len(transaction.effects):
        transaction.write(Notice(what="advice_only", audience=reply_to(event.user)))
    transaction.effects[:] = drawn


FEATURE = Feature(
    after_event=withhold_writes,
)
