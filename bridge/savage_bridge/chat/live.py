"""What a card shows besides its own ruling: which buttons are live, and what has come of it.

Templates draw from these facts, and a card is drawn again whenever they change. So whatever else a template
comes to need from the state belongs here, or its card will go stale.
"""

from savage_rules.engine.ruling import Ruling
from savage_rules.engine.state import State
from savage_rules.features import bennies
from savage_rules.features.actions.rulings import Action
from savage_rules.features.attacks.rulings import Attack, Untargeted
from savage_rules.features.damage import applying, rolling
from savage_rules.features.damage.rulings import Damage
from savage_rules.features.free_attacks import escapes
from savage_rules.features.free_attacks.rulings import FreeAttack, Idle
from savage_rules.features.holds import held_attacks
from savage_rules.features.holds.rulings import Hold, Interrupt
from savage_rules.features.movement.rulings import Move
from savage_rules.features.shaken import shaken
from savage_rules.features.shaken.rulings import Recovery, Shake
from savage_rules.features.trait_rolls.rulings import Roll, TraitRoll
from savage_rules.features.trait_rolls.verdict import FAILURES
from savage_rules.features.turns.rulings import Phase
from savage_rules.figure import Who
from savage_rules.record import record


@record
class Asked:
    """One figure and one kind of Shaken on a recovery card."""

    who: Who
    status: str
    result: str
    """It is "recovered", "failed", "gone" if the status went in some other way, or else empty."""
    can_roll: bool
    can_pay: bool


def live_facts(ruling: Ruling, state: State) -> dict[str, object]:
    """Gather what the ruling's card takes from the rest of the state."""
    match ruling:
        case FreeAttack(state="taken"):
            return _put_back(ruling, state)
        case Attack():
            can_damage = _on_board(state, ruling.by, ruling.on)
            hits = rolling.shots_left(ruling, state.answers_to(ruling)) if can_damage else []
            return {"hits_left": len(hits), "rerollable": _rerollable(ruling, state)}
        case Damage():
            return _of_damage(ruling, state)
        case Interrupt():
            facts = {"can_attack": held_attacks.is_due(state, ruling), **_put_back(ruling, state)}
            return facts | {"rerollable": _rerollable(ruling, state)}
        case Recovery():
            return {"asked": [_asked(ruling, who, status, state) for who, status in ruling.asked]}
        case Phase():
            return {"is_current": _is_current(ruling, state)}
        case Hold():
            enemies = [ruling.enemy] if ruling.enemy else []
            return {"on_board": not ruling.is_live or _on_board(state, ruling.figure, *enemies)}
        case Idle():
            return {"on_board": ruling.answered or _on_board(state, ruling.figure)}
        case Untargeted():
            waiting = not ruling.answered and _on_board(state, ruling.by)
            return {
                "waiting": waiting,
                "candidates": [w for w in ruling.candidates if waiting and _on_board(state, w)],
            }
        case Move() | FreeAttack() | Action():
            return {}
        case _:
            return {"rerollable": _rerollable(ruling, state)}


def _of_damage(damage: Damage, state: State) -> dict[str, object]:
    target = state.board.figures.get(damage.on.id)
    can_apply = bool(target) and applying.can_apply(damage)
    wounds, left_shaken = applying.dealt_elsewhere(damage)
    return {
        "can_apply": can_apply,
        "can_soak": applying.can_soak(damage) and _has_bennies(state, damage.on),
        "too_much_elsewhere": wounds > damage.dealt or (left_shaken and damage.total < damage.toughness),
        "rerollable": _rerollable(damage, state),
    }


def _rerollable(ruling: Ruling, state: State) -> list[str]:
    """List the rolls on this card that have a Benny button. A roll from chat is rerolled from its message."""
    return [
        roll.id
        for roll in (ruling, *(one for one in state.answers_to(ruling) if _is_shown_within(one, ruling)))
        if isinstance(roll, Roll | Damage)
        and roll.tries[0].by_referee
        and _is_worth_a_benny(roll, state)
        and _has_bennies(state, roll.by)
        and not bennies.bar_to_reroll(state, roll)
    ]


def _is_shown_within(answer: Ruling, ruling: Ruling) -> bool:
    is_part = isinstance(answer, TraitRoll) and isinstance(ruling, Damage | Interrupt)
    return is_part or (isinstance(answer, Roll) and bool(answer.within))


def _is_worth_a_benny(roll: Roll | Damage, state: State) -> bool:
    """Tell whether the roll is recent, and could still come out better. A typed `/sb benny` needs neither."""
    attack = state.ledger.rulings.get(roll.cause or "") if isinstance(roll, Damage) else roll
    last_turn = state.ledger.last_turn.get(roll.by.id)
    if roll.undone or (isinstance(attack, Attack | TraitRoll) and attack.last_turn != last_turn):
        return False
    if isinstance(roll, Damage):
        return not roll.applied_elsewhere and (not roll.applied or state.rules.damage.apply == "auto")
    return roll.throw.wild is not None and roll.outcome != "raise"


def _has_bennies(state: State, who: Who) -> bool:
    figure = state.board.figures.get(who.id) or state.board.characters.get(who.id)
    return state.rules.bennies.enabled and figure is not None and figure.sheet.bennies > 0


def _on_board(state: State, *figures: Who) -> bool:
    return all((figure := state.board.figures.get(who.id)) and figure.has_sheet for who in figures)


def _put_back(chance: FreeAttack | Interrupt, state: State) -> dict[str, object]:
    felled = escapes.felled_by(state, escapes.where_struck(chance)[0]) == chance
    return {"felled": felled, "can_put_back": felled and escapes.can_put_back(state, chance)}


def _is_current(ruling: Phase | Recovery, state: State) -> bool:
    return not ruling.undone and any(started.slot == ruling.slot for started in state.ledger.bouts.values())


def _asked(card: Recovery, who: Who, status: str, state: State) -> Asked:
    """Describe one row. Once its turn is over, the row keeps its answer and no longer follows the sheet."""
    results = [
        "failed" if isinstance(one, TraitRoll) and one.outcome in FAILURES else "recovered"
        for one in state.answers_to(card)
        if one.audience in (None, card.audience)
        and (
            (isinstance(one, TraitRoll) and (one.by.id, one.purpose) == (who.id, status))
            or (isinstance(one, Shake) and (one.figure.id, one.status) == (who.id, status))
        )
    ]
    result, figure = results[-1] if results else "", state.board.figures.get(who.id)
    is_open = _is_current(card, state) and result != "recovered" and not (figure and figure.taken_out)
    if is_open and not (figure and status in figure.statuses):
        result, is_open = "gone", False
    can_roll = is_open and not shaken.has_tried(state.ledger, who.id, status) and not result
    return Asked(
        who=who, status=status, result=result, can_roll=can_roll, can_pay=is_open and _has_bennies(state, who)
    )
