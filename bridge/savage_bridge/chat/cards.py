"""Which cards a decision posts, revises or removes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from savage_bridge.chat import replies
from savage_bridge.chat.card import Card
from savage_bridge.chat.refresh import cards_to_check
from savage_bridge.chat.threads import Thread, card_for, thread_of, was_walked
from savage_rules.dice import Die, Throw
from savage_rules.engine import events
from savage_rules.engine.audience import GM_ONLY
from savage_rules.engine.decide import Decision
from savage_rules.engine.ledger import FightOver
from savage_rules.engine.replies import Notice, Reply, TopicReply
from savage_rules.engine.ruling import Ruling
from savage_rules.engine.state import State
from savage_rules.features.attacks.rulings import Attack
from savage_rules.features.campaign.rulings import Cargo, MarketSearch, Sailing
from savage_rules.features.damage import applying
from savage_rules.features.damage.rulings import Damage
from savage_rules.features.free_attacks.rulings import FreeAttack
from savage_rules.features.holds.rulings import Hold
from savage_rules.features.movement.rulings import Move, Running
from savage_rules.features.trait_rolls.rulings import Roll
from savage_rules.features.turns.rulings import Initiative
from savage_rules.record import replace


@dataclass
class _News:
    """What is new on one card."""

    arrived: bool = False
    wants_answer: bool = False
    rolls: list[Throw | tuple[Die, ...]] = field(default_factory=list)


def cards_for(before: State, event: events.Event, decision: Decision, language: str) -> list[Card]:
    after = decision.state
    touched: dict[Thread, _News] = defaultdict(_News)
    changed = dict.fromkeys(entry.id for entry in decision.entries if isinstance(entry, Ruling))
    for now in filter(None, map(after.ledger.rulings.get, changed)):
        earlier = before.ledger.rulings.get(now.id)
        if earlier:
            touched.setdefault(thread_of(earlier), _News())
        if earlier and earlier.audience != now.audience:
            earlier = None
        news = touched[thread_of(now)]
        news.arrived |= earlier is None
        news.wants_answer |= _wants_answer(now, earlier)
        news.rolls += _dice_of(now)[len(_dice_of(earlier)) if earlier else 0 :]
    for ruling in cards_to_check(before, event, decision):
        touched.setdefault(thread_of(ruling), _News())
    kept = (_card(thread, news, before, after, language) for thread, news in touched.items())
    said = (
        Card(key=_key_of(entry), audience=entry.audience, html=replies.html_for(entry, after, language))
        for entry in decision.entries
        if isinstance(entry, Reply)
    )
    settled = (
        Card(key=f"offer {entry.fight}", audience=GM_ONLY, html="", placement="remove")
        for entry in decision.entries
        if isinstance(entry, FightOver) or (isinstance(entry, Initiative) and not entry.revision)
    )
    return [*filter(None, kept), *said, *settled, *_outdated_whispers(before, decision)]


def _key_of(entry: Reply) -> str | None:
    """Name the whispers that have a button, so that they can be removed once it is of no use."""
    if isinstance(entry, TopicReply) and entry.topic in ("initiative", "orphaned"):
        return f"{'offer' if entry.topic == 'initiative' else entry.topic} {entry.subject}"
    return "paused" if isinstance(entry, Notice) and entry.what == "paused" else None


def _outdated_whispers(before: State, decision: Decision) -> Iterator[Card]:
    """Remove the offer to resume after a pause, and the offer to undo an attack that has changed since."""
    if before.ledger.paused and not decision.state.ledger.paused:
        yield Card(key="paused", audience=GM_ONLY, html="", placement="remove")
    for key in dict.fromkeys(entry.id for entry in decision.entries if isinstance(entry, Attack)):
        attack = before.ledger.rulings.get(key)
        offer = before.ledger.rulings.get(attack.cause or "") if attack else None
        if isinstance(offer, FreeAttack) and not was_walked(offer, before):
            yield Card(key=f"orphaned {key}", audience=GM_ONLY, html="", placement="remove")


def _card(thread: Thread, news: _News, before: State, after: State, language: str) -> Card | None:
    card = card_for(thread, after, language)
    if card and (news.wants_answer or news.rolls):
        # A whispered roll would show everyone else a "rolled privately" stub.
        rolls = () if card.audience else tuple(news.rolls)
        return replace(card, placement="repost" if news.rolls else "surface", rolls=rolls)
    if card and news.arrived and not card.problems:
        return card
    shown = card_for(thread, before, language)
    if not card:
        return shown and replace(shown, html="", placement="remove")
    if shown and card.problems - shown.problems:
        return replace(card, placement="surface")
    if news.arrived or not shown:
        return card
    return None if shown == card else replace(card, placement="update")


def _wants_answer(ruling: Ruling, earlier: Ruling | None) -> bool:
    """Tell whether the ruling has newly come to wait for somebody, whose card must then be in view."""
    if isinstance(ruling, Move):
        return not earlier and "over_pace" in ruling.problems and bool(ruling.cost)
    if isinstance(ruling, Damage):
        return isinstance(earlier, Damage) and applying.can_apply(ruling) and ruling.wounds > earlier.wounds
    return _is_open(ruling) and not (earlier and _is_open(earlier))


def _is_open(ruling: Ruling) -> bool:
    if isinstance(ruling, FreeAttack):
        return ruling.is_open
    return isinstance(ruling, Hold) and ruling.state == "triggered"


def _dice_of(ruling: Ruling) -> list[Throw | tuple[Die, ...]]:
    """Those that the referee rolled."""
    match ruling:
        case Sailing(crew_throw=Throw() as crew):
            return [crew, *(one.throw for one in ruling.tries)]
        case Cargo():
            return [(ruling.die,), (ruling.relic_die,)]
        case MarketSearch(die=Die() as die):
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
