"""Undo and redo. Both are new entries, follow only the links of cause, and roll no dice."""

from savage_rules.record import replace
from savage_rules.referee.account import settle_turn
from savage_rules.referee.areas import highlight
from savage_rules.referee.audience import GM_ONLY, User
from savage_rules.referee.bennies import Rerollable, set_tries
from savage_rules.referee.commands import Undo
from savage_rules.referee.desk import Desk, Refused
from savage_rules.referee.effects import PutToken, show_posture
from savage_rules.referee.escapes import where_struck
from savage_rules.referee.harm import as_applied
from savage_rules.referee.holds import resumed
from savage_rules.referee.ledger import Ledger
from savage_rules.referee.offers import reopened
from savage_rules.referee.overrides import set_overrides
from savage_rules.referee.rulings import (
    Act,
    Area,
    Attack,
    Cast,
    Damage,
    Deal,
    FreeAttack,
    Hold,
    Idle,
    Interrupt,
    Kept,
    Move,
    Phase,
    Recovery,
    Reversal,
    Roll,
    RulingId,
    Untargeted,
)


def undo(desk: Desk, user: User, command: Undo) -> None:
    act = _named(desk, user, command) if command.ref else _latest(desk.ledger)
    act = _whole(desk.ledger, act)
    followers = _followers(desk.ledger, act.ruling) if act.what == "made" else ()
    _set_standing(desk, act, followers, standing=False)
    turn_so_far = desk.ledger.turns.get(desk.ledger.rulings[act.ruling].turn or "", ())
    desk.write(Reversal(act=act, followers=followers, turn_so_far=turn_so_far, audience=GM_ONLY))


def redo(desk: Desk) -> None:
    if not desk.ledger.undone or not _can_redo(desk.ledger, desk.ledger.undone[-1]):
        raise Refused("nothing_to_redo")
    reversal = desk.ledger.undone[-1]
    _set_standing(desk, reversal.act, reversal.followers, standing=True)
    desk.write(replace(reversal, redo=True))


def _named(desk: Desk, user: User, command: Undo) -> Act:
    assert command.ref
    ruling = desk.ruling(user, command.ref)
    if ruling.undone:
        raise Refused("undone", number=ruling.number)
    if command.field == "apply":
        if not (isinstance(ruling, Damage) and ruling.applied):
            raise Refused("does_not_fit", number=ruling.number)
        return Act(what="applied", ruling=ruling.id)
    if command.field:
        changes = [change for change in ruling.overrides if change.field == command.field]
        if not changes:
            raise Refused("not_overridden", number=ruling.number, field=command.field)
        return Act(what="override", ruling=ruling.id, override=changes[-1])
    if isinstance(ruling, Phase | Recovery):
        raise Refused("does_not_fit", number=ruling.number)
    answers = (Act(what="passed", ruling=ruling.id), Act(what="extracted", ruling=ruling.id))
    return next((act for act in answers if _stands(act, ruling)), Act(what="made", ruling=ruling.id))


def _whole(ledger: Ledger, act: Act) -> Act:
    """A roll that its cause cannot do without takes that with it."""
    ruling = ledger.rulings[act.ruling]
    cause = ledger.rulings.get(ruling.cause or "")
    is_part = isinstance(ruling, Roll) and isinstance(
        cause, Deal | Cast if isinstance(ruling, Attack) else Interrupt | Deal | Cast
    )
    return Act(what="made", ruling=cause.id) if cause and is_part and act.what == "made" else act


def _latest(ledger: Ledger) -> Act:
    for act in reversed(ledger.done):
        ruling = ledger.rulings.get(act.ruling)
        if ruling and not ruling.undone and _stands(act, ruling):
            return act
    raise Refused("nothing_to_undo")


def _stands(act: Act, ruling: Kept) -> bool:
    match act.what:
        case "override":
            return act.override in ruling.overrides
        case "passed":
            return isinstance(ruling, FreeAttack | Hold) and ruling.state == "passed"
        case "extracted":
            return isinstance(ruling, FreeAttack) and ruling.closed_by == "extraction"
        case "put_back":
            return isinstance(ruling, FreeAttack | Interrupt) and ruling.put_back_from is not None
        case "fired":
            return isinstance(ruling, Hold) and ruling.state == "triggered"
        case "applied":
            return isinstance(ruling, Damage) and ruling.applied
        case "rerolled":
            return isinstance(ruling, Roll | Damage) and len(ruling.tries) > 1
        case "revealed":
            return not ruling.secret
        case "made":
            lapsed = isinstance(ruling, FreeAttack) and ruling.state == "withdrawn"
            return not lapsed and not isinstance(ruling, Move)


def _can_redo(ledger: Ledger, reversal: Reversal) -> bool:
    ruling = ledger.rulings.get(reversal.act.ruling)
    if not ruling or any(follower not in ledger.rulings for follower in reversal.followers):
        return False
    if isinstance(ruling, Move) and reversal.act.what == "made":
        # Not once it has been made again by hand.
        return not any(
            isinstance(r, Move) and r.id not in reversal.turn_so_far for r in ledger.of_turn(ruling.turn)
        )
    if reversal.act.what in ("passed", "extracted", "fired"):
        return (
            ruling.is_open if isinstance(ruling, FreeAttack) else isinstance(ruling, Hold) and ruling.is_live
        )
    return True


def _followers(ledger: Ledger, ruling_id: RulingId) -> tuple[RulingId, ...]:
    reached = [ruling_id]
    for ruling in ledger.rulings.values():
        if ruling.cause in reached and not ruling.undone:
            reached.append(ruling.id)
    return tuple(reached[1:])


def _set_standing(desk: Desk, act: Act, followers: tuple[RulingId, ...], *, standing: bool) -> None:
    ruling = desk.ledger.rulings[act.ruling]
    if act.override:
        last = max((i for i, change in enumerate(ruling.overrides) if change == act.override), default=-1)
        rest = tuple(change for index, change in enumerate(ruling.overrides) if index != last)
        if isinstance(ruling, Damage) and not standing and 0 <= last < ruling.overrides_before_soak:
            ruling = replace(ruling, overrides_before_soak=ruling.overrides_before_soak - 1)
        set_overrides(desk, ruling, (*ruling.overrides, act.override) if standing else rest)
    elif act.what == "revealed":
        for key, audience in ((ruling.id, act.audience), *act.revealed_with):
            if key in desk.ledger.rulings:
                desk.revise(replace(desk.ledger.rulings[key], audience=None if standing else audience))
    elif act.reroll and isinstance(ruling, Rerollable):
        set_tries(desk, ruling, (*ruling.tries, act.reroll) if standing else ruling.tries[:-1])
    elif act.what == "applied" and isinstance(ruling, Damage):
        desk.revise(
            as_applied(desk.ledger, ruling, desk.figure(ruling.on.id))
            if standing
            else replace(ruling, applied=False)
        )
    elif act.place and isinstance(ruling, FreeAttack | Interrupt):
        desk.revise(replace(ruling, put_back_from=act.place if standing else None))
        mover, struck_at = where_struck(ruling)
        desk.effects.append(PutToken(figure=mover, place=struck_at if standing and struck_at else act.place))
    elif act.what != "made" and isinstance(ruling, FreeAttack):
        closed = (
            replace(ruling, state="passed")
            if act.what == "passed"
            else replace(ruling, state="withdrawn", closed_by="extraction")
        )
        desk.revise(closed if standing else reopened(desk.ledger, ruling))
    elif act.what == "fired" and isinstance(ruling, Hold):
        enemy, at = (act.enemy, act.place) if standing else (None, None)
        desk.revise(resumed(desk.ledger, replace(ruling, fired=standing, enemy=enemy, enemy_at=at)))
    elif act.what == "passed" and isinstance(ruling, Hold):
        desk.revise(replace(ruling, state="passed") if standing else resumed(desk.ledger, ruling))
    else:
        for key in (ruling.id, *followers):
            _set_undone(desk, desk.ledger.rulings[key], undone=not standing)
        _set_answered(desk, ruling, answered=standing)
        settle_turn(desk, ruling.turn)


def _set_undone(desk: Desk, ruling: Kept, *, undone: bool) -> None:
    if isinstance(ruling, FreeAttack) and not ruling.closed_by and ruling.state in ("open", "withdrawn"):
        ruling = replace(ruling, state="withdrawn") if undone else reopened(desk.ledger, ruling)
    ruling = desk.revise(replace(ruling, undone=undone))
    if isinstance(ruling, Area):
        highlight(desk, ruling)
    if isinstance(ruling, Move):
        _restore_token(desk, ruling, undone=undone)


def _restore_token(desk: Desk, move: Move, *, undone: bool) -> None:
    """Only while the token is as this move left it: a later change stays."""
    figure = desk.state.figure(move.figure.id)
    if figure and move.walk:
        start, end = move.walk.path[0], move.walk.path[-1]
        if figure.place == (end if undone else start):
            desk.effects.append(PutToken(figure=figure.id, place=start if undone else end))
    if figure and move.posture and figure.posture == (move.posture.now if undone else move.posture.was):
        desk.effects.append(show_posture(figure.id, move.posture.was if undone else move.posture.now))


def _set_answered(desk: Desk, answer: Kept, *, answered: bool) -> None:
    """Undoing an answer asks its question again."""
    question = desk.ledger.rulings.get(answer.cause or "")
    if isinstance(question, FreeAttack):
        desk.revise(replace(question, state="taken") if answered else reopened(desk.ledger, question))
    elif isinstance(question, Hold):
        desk.revise(replace(question, state="taken") if answered else resumed(desk.ledger, question))
    elif isinstance(question, Untargeted):
        desk.revise(replace(question, answered=answered))
    elif isinstance(question, Idle):
        others = any(r.cause == question.id and not r.undone for r in desk.ledger.rulings.values())
        desk.revise(replace(question, answered=others))
