"""Which cards a decision posts, revises or removes."""

from collections.abc import Iterator
from dataclasses import replace

from savage_bridge.chat import replies
from savage_bridge.chat.card import Card, Placement
from savage_bridge.chat.threads import Thread, card_for, thread_of
from savage_rules.dice import Die, Throw
from savage_rules.figure import Figure
from savage_rules.grid.place import touching
from savage_rules.referee import events
from savage_rules.referee.decide import Decision
from savage_rules.referee.ledger import Bout, RulesChosen
from savage_rules.referee.rulings import FreeAttack, Kept, Move, Numbered, Passing, Roll
from savage_rules.referee.state import State


def cards_for(before: State, event: events.Event, decision: Decision, language: str) -> list[Card]:
    after = decision.state
    touched: dict[Thread, list[Kept]] = {}
    for entry in decision.entries:
        if isinstance(entry, Numbered) and (now := after.ledger.rulings.get(entry.id)):
            earlier = before.ledger.rulings.get(entry.id)
            if earlier:
                touched.setdefault(thread_of(earlier), [])
            arrivals = touched.setdefault(thread_of(now), [])
            if now not in arrivals and (not earlier or earlier.audience != now.audience):
                arrivals.append(now)
    for offer in _offers_to_refresh(before, event, decision):
        touched.setdefault(thread_of(offer), [])
    kept = (_card(thread, arrivals, before, after, language) for thread, arrivals in touched.items())
    said = (
        Card(key=None, audience=entry.audience, html=replies.html_for(entry, after, language))
        for entry in decision.entries
        if isinstance(entry, Passing)
    )
    return [*filter(None, kept), *said]


def _card(thread: Thread, arrivals: list[Kept], before: State, after: State, language: str) -> Card | None:
    card = card_for(thread, after, language)
    if card and arrivals:
        # A whispered roll would show everyone else a "rolled privately" stub.
        rolls = () if card.audience else tuple(filter(None, map(_dice_of, arrivals)))
        placement: Placement = "repost" if rolls else "surface" if thread.kind == "free_attack" else "post"
        return replace(card, placement=placement, rolls=rolls)
    shown = card_for(thread, before, language)
    if shown == card:
        return None
    if card:
        return replace(card, placement="update" if shown else "post")
    return shown and replace(shown, html="", placement="remove")


def _dice_of(ruling: Kept) -> Throw | Die | None:
    if isinstance(ruling, Roll) and ruling.by_referee:
        return ruling.throw
    if isinstance(ruling, Move) and ruling.running and ruling.running.by_referee:
        return ruling.running.die
    return None


def _offers_to_refresh(before: State, event: events.Event, decision: Decision) -> Iterator[FreeAttack]:
    """Prompts show live odds, and the result of their attack, so they follow what changes those."""
    after = decision.state
    for entry in decision.entries:
        prompt = after.ledger.rulings.get(entry.cause or "") if isinstance(entry, Roll) else None
        if isinstance(prompt, FreeAttack):
            yield prompt
    everywhere = isinstance(event, events.Said | events.WallsSeen | events.SceneSeen) or any(
        isinstance(entry, Bout | RulesChosen | Roll) for entry in decision.entries
    )
    stirred = [
        state.board.figures[key]
        for key in _stirred(event)
        for state in (before, after)
        if key in state.board.figures
    ]
    for offer in after.open_offers():
        if everywhere or any(_bears_on(figure, offer) for figure in stirred):
            yield offer


def _stirred(event: events.Event) -> list[str]:
    if isinstance(event, events.FiguresSeen):
        return [figure.id for figure in event.figures]
    if isinstance(
        event, events.Moved | events.MoveUndone | events.FigureGone | events.Rolled | events.RunRolled
    ):
        return [event.figure]
    return []


def _bears_on(figure: Figure, offer: FreeAttack) -> bool:
    return figure.id in (offer.by.id, offer.on.id) or touching(figure.place, offer.provocation.at)
