"""Which cards a decision posts, revises or removes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from savage_bridge.chat import replies
from savage_bridge.chat.card import Card, Placement
from savage_bridge.chat.threads import Thread, card_for, thread_of
from savage_rules.dice import Die, Throw
from savage_rules.figure import Figure
from savage_rules.grid.place import touching
from savage_rules.record import replace
from savage_rules.referee import escapes, events
from savage_rules.referee.audience import GM_ONLY
from savage_rules.referee.decide import Decision
from savage_rules.referee.ledger import Bout, BoutOver, RulesChosen
from savage_rules.referee.rulings import (
    Cargo,
    Damage,
    FreeAttack,
    Hold,
    Initiative,
    Kept,
    Move,
    Numbered,
    Passing,
    Phase,
    Quest,
    Reply,
    Roll,
    Running,
    Sailing,
)
from savage_rules.referee.state import State


@dataclass
class _News:
    """What is new on one card."""

    arrived: bool = False
    wants_answer: bool = False
    rolls: list[Throw | tuple[Die, ...]] = field(default_factory=list)


def cards_for(before: State, event: events.Event, decision: Decision, language: str) -> list[Card]:
    after = decision.state
    touched: dict[Thread, _News] = defaultdict(_News)
    changed = dict.fromkeys(entry.id for entry in decision.entries if isinstance(entry, Numbered))
    for now in filter(None, map(after.ledger.rulings.get, changed)):
        earlier = before.ledger.rulings.get(now.id)
        if earlier:
            touched.setdefault(thread_of(earlier), _News())
        if earlier and earlier.audience != now.audience:
            earlier = None
        news = touched[thread_of(now)]
        news.arrived |= earlier is None
        news.wants_answer |= _wants_answer(now) and not (
            earlier and _wants_answer(earlier) == _wants_answer(now)
        )
        news.rolls += _dice_of(now)[len(_dice_of(earlier)) if earlier else 0 :]
    for ruling in _to_refresh(before, event, decision):
        touched.setdefault(thread_of(ruling), _News())
    for figure in event.figures if isinstance(event, events.FiguresSeen) else ():
        was, now_felled = escapes.felled_by(before, figure.id), escapes.felled_by(after, figure.id)
        if was != now_felled and (blow := now_felled or was):
            touched[thread_of(blow)].wants_answer |= now_felled is not None
    kept = (_card(thread, news, before, after, language) for thread, news in touched.items())
    said = (
        Card(key=_offer_key(entry), audience=entry.audience, html=replies.html_for(entry, after, language))
        for entry in decision.entries
        if isinstance(entry, Passing)
    )
    settled = (
        Card(key=f"offer {entry.fight}", audience=GM_ONLY, html="", placement="remove")
        for entry in decision.entries
        if isinstance(entry, BoutOver) or (isinstance(entry, Initiative) and not entry.revision)
    )
    return [*filter(None, kept), *said, *settled]


def _offer_key(entry: Passing) -> str | None:
    """The offer to roll initiative goes once that is rolled, or the fight is over."""
    return f"offer {entry.subject}" if isinstance(entry, Reply) and entry.topic == "initiative" else None


def _card(thread: Thread, news: _News, before: State, after: State, language: str) -> Card | None:
    card = card_for(thread, after, language)
    if card and (news.arrived or news.wants_answer or news.rolls):
        placement: Placement = "repost" if news.rolls else "surface" if news.wants_answer else "post"
        # A whispered roll would show everyone else a "rolled privately" stub.
        return replace(card, placement=placement, rolls=() if card.audience else tuple(news.rolls))
    shown = card_for(thread, before, language)
    if shown == card:
        return None
    if card:
        return replace(card, placement="update" if shown else "post")
    return shown and replace(shown, html="", placement="remove")


def _wants_answer(ruling: Kept) -> bool:
    if isinstance(ruling, FreeAttack):
        return ruling.is_open
    return isinstance(ruling, Hold) and ruling.state == "triggered"


def _dice_of(ruling: Kept) -> list[Throw | tuple[Die, ...]]:
    """Those that the referee rolled."""
    match ruling:
        case Sailing(crew_throw=Throw() as crew):
            return [crew, *(one.throw for one in ruling.tries)]
        case Cargo():
            return [(ruling.die,), (ruling.relic_die,)]
        case Quest(die=Die() as die):
            return [(die,)]
        case Roll():
            return [one.throw for one in ruling.tries if one.by_referee]
        case Damage():
            return [
                (*t.throw.dice, *filter(None, [t.raise_die]))
                for t in ruling.tries
                if t.by_referee and t.throw.dice
            ]
        case Move(running=Running(by_referee=True) as running):
            return [(running.die,)]
        case Initiative(ambush=None):
            faces = (
                *(face for roll in ruling.rolls if not roll.who.hidden for face in roll.faces),
                ruling.foes_roll,
            )
            return [(Die(sides=ruling.die, faces=(face,)),) for face in faces]
        case _:
            return []


def _to_refresh(before: State, event: events.Event, decision: Decision) -> Iterator[Kept]:
    """A card shows what came of its ruling, a phase whether it is over, and a prompt its live odds."""
    after = decision.state
    for entry in decision.entries:
        cause = after.ledger.rulings.get(entry.cause or "") if isinstance(entry, Numbered) else None
        if cause and not isinstance(cause, Move):
            yield cause
        if isinstance(entry, Bout | BoutOver):
            slots = {bout.slot for state in (before, after) for bout in state.ledger.bouts.values()}
            yield from (phase for phase in after.ledger.standing(Phase) if phase.slot in slots)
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
