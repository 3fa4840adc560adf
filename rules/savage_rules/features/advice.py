"""Advice only: the referee rules as ever, and changes nothing on the tabletop."""

from savage_rules.engine.audience import reply_to
from savage_rules.engine.effects import AskForSquare, Highlight
from savage_rules.engine.events import Event, Said
from savage_rules.engine.feature import Feature
from savage_rules.engine.replies import Notice
from savage_rules.engine.transaction import Desk


def withhold_writes(desk: Desk, event: Event) -> None:
    """Squares that were asked for are still drawn, since nothing of them is stored."""
    if not desk.rules.referee.advice_only:
        return
    drawn = [effect for effect in desk.effects if isinstance(effect, Highlight | AskForSquare)]
    if isinstance(event, Said) and len(drawn) < len(desk.effects):
        desk.write(Notice(what="advice_only", audience=reply_to(event.user)))
    desk.effects[:] = drawn


FEATURE = Feature(
    after_event=withhold_writes,
)
