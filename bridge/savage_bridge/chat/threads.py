"""Cards for kept rulings. A thread is the rulings that share one card, such as a turn's moves."""

from savage_bridge.chat.card import Card
from savage_bridge.chat.minimap import minimap
from savage_bridge.chat.render import render
from savage_bridge.chat.secrecy import redacted
from savage_rules.record import record
from savage_rules.referee import attacks, offers
from savage_rules.referee.audience import Audience
from savage_rules.referee.overrides import values_of
from savage_rules.referee.rulings import Action, FreeAttack, Kept, Move
from savage_rules.referee.state import State


@record
class Thread:
    kind: str
    group: str
    audience: Audience | None

    @property
    def key(self) -> str:
        heard_by = "all" if self.audience is None else f"{self.audience.gm} {self.audience.users}"
        return f"{self.kind} {self.group} {heard_by}"


@record
class Row:
    """One attacker on a prompt card."""

    offer: FreeAttack
    owners: tuple[str, ...]
    strike: attacks.Preview | None
    bar: str | None
    attack: Kept | None


def thread_of(ruling: Kept) -> Thread:
    shared = ruling.turn or ruling.cause if isinstance(ruling, Move | FreeAttack) else None
    return Thread(kind=ruling.kind, group=shared or ruling.id, audience=ruling.audience)


def card_for(thread: Thread, state: State, language: str) -> Card | None:
    """The thread's card as the state now has it, or None if it should not be in chat."""
    members = _members(thread, state)
    if not members:
        return None
    audience, last = thread.audience, members[-1]
    if isinstance(last, Move):
        return _move_card(thread, [move for move in members if isinstance(move, Move)], state, language)
    if isinstance(last, Action) and last.declared is None:
        return None
    if isinstance(last, FreeAttack):
        prompts = [offer for offer in members if isinstance(offer, FreeAttack)]
        rows = [row_for(offer, state) for offer in prompts]
        html = render(language, "prompt", rows=rows, map=minimap(prompts), rules=state.rules)
    else:
        ruling = redacted(last, audience)
        html = render(language, last.kind, ruling=ruling, values=values_of(state, last), rules=state.rules)
    return Card(key=thread.key, audience=audience, html=html)


def row_for(offer: FreeAttack, state: State) -> Row:
    attacker = state.figure(offer.by.id)
    attack = offers.attack_of(state.ledger, offer) if offer.state == "taken" else None
    return Row(
        offer=offer,
        owners=(attacker or offer.by).owners,
        strike=attacks.preview(state, offer) if offer.is_open else None,
        bar=attacks.bar_to(state, offer) if offer.is_open else None,
        # A public offer may have been answered by a blind roll.
        attack=attack if attack and attack.audience in (None, offer.audience) else None,
    )


def _members(thread: Thread, state: State) -> list[Kept]:
    ledger = state.ledger
    if thread.kind not in ("move", "free_attack"):
        candidates = [ledger.rulings[thread.group]] if thread.group in ledger.rulings else []
    else:
        candidates = ledger.of_turn(thread.group) or list(ledger.rulings.values())
    return [ruling for ruling in candidates if thread_of(ruling) == thread]


def _move_card(thread: Thread, moves: list[Move], state: State, language: str) -> Card | None:
    last, settings = moves[-1], state.rules.cards
    mode = settings.hero_moves if last.figure.is_hero else settings.gm_moves
    asked_for = any(move.commanded or move.overrides for move in moves)
    wanted = state.rules.movement.enabled and (
        mode == "always" or (mode == "problems" and bool(last.problems))
    )
    if not (asked_for or wanted):
        return None
    standing = [move for move in moves if not move.undone]
    html = render(
        language, "move", last=last, moves=standing, values=values_of(state, (standing or moves)[-1])
    )
    return Card(key=thread.key, audience=thread.audience, html=html)
