"""Which cards an event may have left stale, although it did not change their rulings."""

from collections.abc import Iterator

from savage_bridge.chat.live import live_facts
from savage_rules import work
from savage_rules.engine import events
from savage_rules.engine.decide import Decision
from savage_rules.engine.ledger import MoveHistory, StartedFight
from savage_rules.engine.ruling import Ruling
from savage_rules.engine.state import State
from savage_rules.features.campaign.rulings import CampaignEntry
from savage_rules.features.free_attacks import escapes
from savage_rules.features.free_attacks.rulings import FreeAttack, open_offers
from savage_rules.features.movement.rulings import Move
from savage_rules.figure import Figure
from savage_rules.grid.place import touching


def cards_to_check(before: State, event: events.Event, decision: Decision) -> Iterator[Ruling]:
    """Yield a ruling of each such card. Those that turn out to read the same are not sent again."""
    after = decision.state
    if before.ledger.rules != after.ledger.rules:
        yield from after.ledger.rulings.values()
        return
    changed = [entry for entry in decision.entries if isinstance(entry, Ruling)]
    for entry in changed:
        cause = after.ledger.rulings.get(entry.cause or "")
        if cause and not isinstance(cause, Move):
            yield cause
        if isinstance(entry, Move) and entry.revision:
            yield from (one for one in after.answers_to(entry) if isinstance(one, FreeAttack))
    if any(isinstance(entry, CampaignEntry) and entry.revision for entry in changed):
        yield from _with_other_books(before, after)
    only_walked = isinstance(event, events.Moved) and all(
        isinstance(entry, MoveHistory) or entry.kind in ("move", "free_attack", "done")
        for entry in decision.entries
    )
    if only_walked:
        # This is the commonest event, and it can change only whether a felled mover may be put back.
        yield from filter(None, (escapes.felled_by(after, key) for key in _stirred(event)))
    else:
        yield from _with_other_facts(before, after)
    everywhere = not only_walked and (bool(changed) or not _stirred(event) or _begins_turn(decision))
    yield from _offers_near(before, after, None if everywhere else _stirred(event))


def _with_other_books(before: State, after: State) -> Iterator[Ruling]:
    """Yield the campaign's rulings after which the purse, the hold or the day is no longer what it was."""
    for key, ruling in after.ledger.rulings.items():
        if isinstance(ruling, CampaignEntry) and before.books_after.get(key) != after.books_after[key]:
            yield ruling


def _with_other_facts(before: State, after: State) -> Iterator[Ruling]:
    for key, ruling in after.ledger.rulings.items():
        if ruling is before.ledger.rulings.get(key) and (facts := live_facts(ruling, after)):
            work.take_time(20)
            if facts != live_facts(ruling, before):
                yield ruling


def _begins_turn(decision: Decision) -> bool:
    return any(isinstance(entry, StartedFight) for entry in decision.entries)


def _offers_near(before: State, after: State, figures: list[str] | None) -> Iterator[FreeAttack]:
    """Yield the open offers whose odds these figures bear on, or all of them if no figures are given."""
    stirred = [
        state.board.figures[key]
        for key in figures or ()
        for state in (before, after)
        if key in state.board.figures
    ]
    for offer in open_offers(after.ledger):
        work.take_time(len(stirred))
        if figures is None or any(_bears_on(figure, offer) for figure in stirred):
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
