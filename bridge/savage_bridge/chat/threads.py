"""The message in chat for a ruling's thread."""

from typing import Any

from savage_bridge.chat.campaign_cards import campaign_context
from savage_bridge.chat.card import Card
from savage_bridge.chat.html import html_of
from savage_bridge.chat.render import render
from savage_rules.engine.audience import Audience
from savage_rules.engine.drawing import card_of
from savage_rules.engine.kind import values_of
from savage_rules.engine.registry import KINDS
from savage_rules.engine.ruling import Ruling
from savage_rules.engine.showing import Thread, members_of
from savage_rules.engine.state import State
from savage_rules.features.bennies import has_benny_button
from savage_rules.features.trait_rolls.rulings import Roll


def card_for(thread: Thread, state: State, language: str) -> Card | None:
    """Give the thread's message as the state now has it, or None if it should not be in chat."""
    if not KINDS[thread.kind].card:
        members = members_of(thread, state.ledger)
        context = members and context_for(members[-1], state, thread.audience)
        html = context and render(language, f"campaign/{thread.kind}", **context)
        return Card(key=thread.key, audience=thread.audience, html=html) if html else None
    card = card_of(thread, state, language)
    return card and Card(key=thread.key, audience=thread.audience, html=html_of(card))


def context_for(ruling: Any, state: State, audience: Audience | None) -> dict[str, object]:
    """Gather what a campaign template needs besides the ruling."""
    return {
        **campaign_context(ruling, state),
        "rerollable": rerollable(ruling, state),
        "ruling": ruling,
        "rules": state.rules,
        "values": values_of(state, ruling),
    }


def rerollable(ruling: Ruling, state: State) -> list[str]:
    return [
        r.id
        for r in (ruling, *state.answers_to(ruling))
        if isinstance(r, Roll) and has_benny_button(r, state)
    ]
