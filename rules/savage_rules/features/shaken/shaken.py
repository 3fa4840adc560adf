"""Shaken of both kinds: causing it, shaking it off, and asking who will."""

from collections.abc import Mapping

from savage_rules.board import Fight
from savage_rules.engine.audience import GM_ONLY, User, audience_for
from savage_rules.engine.effects import SetStatuses
from savage_rules.engine.ledger import Ledger
from savage_rules.engine.replies import Notice
from savage_rules.engine.ruling import TurnKey
from savage_rules.engine.transaction import Desk, Refused, require_range, require_rule
from savage_rules.features import bennies
from savage_rules.features.shaken.commands import MakeShaken, Unshake
from savage_rules.features.shaken.rulings import Recovery, Shake
from savage_rules.features.trait_rolls import trait_rolls
from savage_rules.features.trait_rolls.rulings import TraitRoll
from savage_rules.figure import SHAKEN, Figure, FigureId
from savage_rules.modifiers import named
from savage_rules.record import replace

_LONGEST_DURATION = 99


def shake(desk: Desk, _user: User, command: MakeShaken) -> None:
    """It never wounds: only damage does that."""
    figure = desk.figure(command.figure)
    require_rule(desk.rules.shaken.magic or not command.magic, "shaken.magic")
    if command.rounds is not None:
        require_range(command.rounds, 1, _LONGEST_DURATION)
        if not command.magic:
            raise Refused("only_magic_lasts")
    status = "magic_shaken" if command.magic else "shaken"
    desk.issue(Shake(figure=figure.who, status=status, rounds=command.rounds, audience=audience_for(figure)))


def unshake(desk: Desk, user: User, command: Unshake) -> None:
    figure = desk.own_figure(user, command.figure)
    magic = command.magic or ("shaken" not in figure.statuses and not command.ref)
    status = "magic_shaken" if magic else "shaken"
    asked = recovery_of(desk.ledger, figure.id)
    if command.ref and asked != desk.ruling(user, command.ref):
        raise Refused("stale", number=command.ref.number)
    if status not in figure.statuses:
        raise Refused("not_shaken", name=figure.name)
    cause = (
        asked.id if asked and (figure.id, status) in [(who.id, kind) for who, kind in asked.asked] else None
    )
    if command.benny:
        bennies.require_benny(desk, figure)
        desk.issue(
            Shake(figure=figure.who, status=status, on=False, cause=cause, audience=audience_for(figure))
        )
        return
    turn = desk.ledger.turn_of(figure.id)
    if not turn and not user.gm and any(bout.slots for bout in desk.ledger.bouts.values()):
        raise Refused("not_its_turn", name=figure.name)
    if has_tried(desk.ledger, figure.id, status) and (command.ref or not user.gm):
        raise Refused("already_tried", name=figure.name)
    reflexes = desk.rules.shaken.combat_reflexes * ("combat-reflexes" in figure.sheet.edges)
    roll = trait_rolls.rolled(desk, figure, "spirit", named(sheet=reflexes))
    desk.issue(replace(roll, purpose="magic_shaken" if magic else "shaken", cause=cause, turn=turn))


def has_tried(ledger: Ledger, figure: FigureId, status: str) -> bool:
    """Tell whether the figure has rolled to shake off that kind of Shaken in the turn under way."""
    rulings = ledger.of_turn(ledger.turn_of(figure))
    return any(isinstance(r, TraitRoll) and r.purpose == status and not r.undone for r in rulings)


def recovery_of(ledger: Ledger, figure: FigureId) -> Recovery | None:
    """The card that asks this figure in the turn or phase under way."""
    slots = {bout.slot for bout in ledger.bouts.values()}
    current = (card for card in ledger.standing(Recovery) if card.slot in slots)
    return next((card for card in current if any(who.id == figure for who, _ in card.asked)), None)


def on_turns_begun(desk: Desk, fight: Fight, slot: str, turns: Mapping[FigureId, TurnKey]) -> None:
    figures = [figure for key in turns if (figure := desk.state.figure(key)) and not figure.taken_out]
    over = {figure.id for figure in figures if _wears_off(desk, figure, turns[figure.id])}
    if not desk.rules.shaken.recovery_card or any(
        card.slot == slot for card in desk.ledger.standing(Recovery)
    ):
        return
    for hidden in (False, True):
        asked = tuple(
            (figure.who, status)
            for figure in figures
            for status in SHAKEN
            if figure.hidden == hidden
            and status in figure.statuses
            and not (fight.prompts_shaken if status == "shaken" else figure.id in over)
        )
        if asked:
            desk.issue(Recovery(slot=slot, asked=asked, audience=GM_ONLY if hidden else None), undoable=False)


def on_icons(desk: Desk, before: Figure, after: Figure, echo: bool) -> None:
    """An icon put on by hand has no duration, so an earlier one must not cut it short."""
    if (
        not echo
        and "magic_shaken" in after.statuses - before.statuses
        and (cause := _magic_on(desk.ledger, after))
        and cause.rounds
    ):
        desk.revise(replace(cause, ended=True))


def _magic_on(ledger: Ledger, figure: Figure) -> Shake | None:
    causes = [
        r for r in ledger.standing(Shake) if r.on and r.figure.id == figure.id and r.status == "magic_shaken"
    ]
    return causes[-1] if causes and not causes[-1].ended else None


def _wears_off(desk: Desk, figure: Figure, turn: TurnKey) -> bool:
    """It is felt at the start of so many of the figure's turns, and is gone at the next."""
    cause = _magic_on(desk.ledger, figure) if "magic_shaken" in figure.statuses else None
    if not cause or not cause.rounds or turn in cause.turns_felt:
        return False
    if len(cause.turns_felt) < int(cause.overridden.get("rounds", cause.rounds)):
        desk.revise(replace(cause, turns_felt=(*cause.turns_felt, turn)))
        return False
    desk.revise(replace(cause, ended=True))
    desk.effects.append(SetStatuses(figure=figure.id, off=("magic_shaken",)))
    desk.write(Notice(what="worn_off", details={"name": figure.name}, audience=audience_for(figure)))
    return True
