"""Cards for kept rulings. A thread is the rulings that share one card, such as a turn's moves."""

from savage_bridge.chat.campaign_cards import BetweenFights, campaign_context
from savage_bridge.chat.card import Card
from savage_bridge.chat.live import live_facts
from savage_bridge.chat.minimap import minimap
from savage_bridge.chat.render import render
from savage_bridge.chat.secrecy import redacted, redacted_strike
from savage_rules import work
from savage_rules.engine.audience import Audience
from savage_rules.engine.kind import values_of
from savage_rules.engine.ruling import Ruling
from savage_rules.engine.state import State
from savage_rules.features.actions.rulings import Action
from savage_rules.features.attacks import attacks
from savage_rules.features.damage.rulings import Damage
from savage_rules.features.free_attacks import escapes, offers
from savage_rules.features.free_attacks.rulings import FreeAttack
from savage_rules.features.holds.rulings import Interrupt
from savage_rules.features.movement.rulings import Move
from savage_rules.features.trait_rolls.rulings import Roll, TraitRoll
from savage_rules.language.translation import N_, translate
from savage_rules.record import record, replace

_MAP_LABEL = N_("The path, and the square that provoked")
_STEPS_TO_DRAW = 400
_SHOWN_WITHIN = {"soak": "damage", "interrupt": "interrupt"}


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
    attack: Ruling | None
    can_extract: bool
    felled: bool
    can_put_back: bool


def thread_of(ruling: Ruling) -> Thread:
    if isinstance(ruling, TraitRoll) and ruling.cause and ruling.purpose in _SHOWN_WITHIN:
        return Thread(kind=_SHOWN_WITHIN[ruling.purpose], group=ruling.cause, audience=ruling.audience)
    if isinstance(ruling, Roll) and ruling.within and ruling.cause:
        return Thread(kind=ruling.within, group=ruling.cause, audience=ruling.audience)
    shared = ruling.turn or ruling.cause if isinstance(ruling, Move | FreeAttack) else None
    return Thread(kind=ruling.kind, group=shared or ruling.id, audience=ruling.audience)


def card_for(thread: Thread, state: State, language: str) -> Card | None:
    """The thread's card as the state now has it, or None if it should not be in chat."""
    work.take_time(_STEPS_TO_DRAW)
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
        rows = [row_for(offer, state, audience) for offer in prompts]
        walked = {row: offer for row, offer in enumerate(prompts, 1) if was_walked(offer, state)}
        html = render(
            language,
            "prompt",
            rows=rows,
            map=minimap(walked, translate(language, _MAP_LABEL)) if walked else "",
            rules=state.rules,
        )
    else:
        folder = "campaign/" if isinstance(last, BetweenFights) else ""
        html = render(language, folder + last.kind, **context_for(last, state, audience))
    return Card(key=thread.key, audience=audience, html=html)


def was_walked(offer: FreeAttack, state: State) -> bool:
    """Tell whether the move that gave this offer still stands."""
    cause = state.ledger.rulings.get(offer.cause or "")
    return offer.closed_by != "move_undone" and not (cause and cause.undone)


def context_for(ruling: Ruling, state: State, audience: Audience | None) -> dict[str, object]:
    """What a ruling's template needs besides the ruling."""
    answers = state.answers_to(ruling) if isinstance(ruling, Damage | Interrupt) else []
    shown = redacted(ruling, audience, state.rules)
    return {
        **(campaign_context(ruling, state) if isinstance(ruling, BetweenFights) else {}),
        **live_facts(ruling, state),
        "ruling": shown,
        "rules": state.rules,
        "values": values_of(state, shown),
        "answers": [
            (roll, values_of(state, roll))
            for roll in answers
            if isinstance(roll, TraitRoll) and roll.audience in (None, ruling.audience)
        ],
    }


def row_for(offer: FreeAttack, state: State, audience: Audience | None) -> Row:
    work.take_time(_STEPS_TO_DRAW)
    attacker = state.figure(offer.by.id)
    attack = offers.attack_of(state.ledger, offer) if offer.state == "taken" else None
    strike, shown = (
        attacks.preview(state, offer) if offer.is_open else None,
        redacted(offer, audience, state.rules),
    )
    assert isinstance(shown, FreeAttack)
    return Row(
        offer=shown,
        owners=(attacker or offer.by).owners,
        strike=strike and redacted_strike(strike, offer, audience, state.rules),
        bar=attacks.bar_to(state, offer) if offer.is_open else None,
        # A public offer may have been answered by a blind roll.
        attack=attack if attack and attack.audience in (None, offer.audience) else None,
        can_extract=offers.can_extract(state, offer),
        felled=escapes.felled_by(state, offer.on.id) == offer,
        can_put_back=escapes.can_put_back(state, offer),
    )


def _members(thread: Thread, state: State) -> list[Ruling]:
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
        language,
        "move",
        last=last,
        moves=standing,
        kept=_lasting(moves),
        values=values_of(state, (standing or moves)[-1]),
    )
    return Card(key=thread.key, audience=thread.audience, html=html)


def _lasting(moves: list[Move]) -> list[Move]:
    """Give the moves whose overrides count: those that stand, and a changed allowance of any other."""
    return [
        replace(move, overrides=tuple(o for o in move.overrides if o.field == "allowance"))
        if move.undone
        else move
        for move in moves
        if move.overrides
    ]
