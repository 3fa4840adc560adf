"""Drawing the card of a ruling or a reply, with its secrets taken out."""

from savage_rules import work
from savage_rules.engine.card import Card
from savage_rules.engine.registry import KINDS, REPLY_KINDS
from savage_rules.engine.replies import Reply
from savage_rules.engine.secrecy import shown, without_hidden
from savage_rules.engine.showing import Thread, members_of
from savage_rules.engine.state import State
from savage_rules.engine.view import View

STEPS_TO_DRAW = 200


def card_of(thread: Thread, state: State, language: str) -> Card | None:
    """Draw a thread's card as the state now has it, or give None if it should not be in chat."""
    work.take_time(STEPS_TO_DRAW)
    members, view = members_of(thread, state.ledger), View(state, language, thread.audience)
    card = KINDS[thread.kind].card(shown(members[-1], view), view) if members else None
    return card and without_hidden(card, view)


def card_of_reply(reply: Reply, state: State, language: str) -> Card:
    view, draw = View(state, language, reply.audience), REPLY_KINDS[reply.kind].card
    return without_hidden(draw(reply, view), view)
