"""Rulings on posture, running and declared actions: what a figure does in its turn without walking."""

from savage_rules.combat.pace import running_gain
from savage_rules.combat.posture import PostureChange, change_of, posture_shown
from savage_rules.dice import Die, roll_die
from savage_rules.figure import LOW_POSTURES, Figure
from savage_rules.record import replace
from savage_rules.referee.account import turn_to_act
from savage_rules.referee.audience import Audience, User, audience_for
from savage_rules.referee.commands import DeclareActions, Run, TakePosture
from savage_rules.referee.desk import Desk, Refused, require_range
from savage_rules.referee.effects import show_posture
from savage_rules.referee.events import RunRolled
from savage_rules.referee.moves import issue_move, new_move
from savage_rules.referee.rulings import Action, Notice, Running, TurnKey


def take_posture(desk: Desk, user: User, command: TakePosture) -> None:
    figure = desk.own_figure(user, command.figure)
    if command.posture == "crouched" and not desk.rules.posture.allows("crouched"):
        raise Refused("no_crouching")
    change, turn = change_of(figure.posture, command.posture, desk.rules), desk.ledger.turn_of(figure.id)
    if change.was == change.now or (turn and _just_ruled(desk, turn, change)):
        raise Refused("same_posture", name=figure.name, posture=command.posture)
    if change.is_action and figure.disabled_by:
        raise Refused("cannot_rise", name=figure.name, why=figure.disabled_by)
    desk.effects.append(show_posture(figure.id, command.posture))
    if turn and desk.rules.posture.enabled:
        issue_move(desk, replace(new_move(desk, figure, turn), posture=change, commanded=True))
    else:
        details = {"name": figure.name, "posture": command.posture}
        desk.write(Notice(what="free_posture", details=details, audience=audience_for(figure)))


def on_statuses(desk: Desk, before: Figure, after: Figure) -> None:
    """Rule on a posture that was changed by the token's icons."""
    posture, rules = posture_shown(before, after), desk.rules
    if desk.ledger.paused or not after.has_sheet or not rules.posture.allows(posture):
        return
    if after.statuses.issuperset(LOW_POSTURES) and not before.statuses.issuperset(LOW_POSTURES):
        desk.effects.append(show_posture(after.id, posture))
    was = before.posture if rules.posture.allows(before.posture) else "standing"
    knocked_down = posture == "prone" and ("stunned" in after.statuses or after.taken_out)
    turn = desk.ledger.turn_of(after.id)
    if turn and posture != was and not knocked_down:
        change = change_of(was, posture, rules)
        # With advice only, the icon for a command is set by hand.
        if not (rules.referee.advice_only and _just_ruled(desk, turn, change)):
            issue_move(desk, replace(new_move(desk, after, turn), posture=change))


def run(desk: Desk, user: User, command: Run) -> None:
    figure = desk.own_figure(user, command.figure)
    turn = own_turn(desk, figure)
    if _run_of(desk, turn):
        raise Refused("already_running", name=figure.name)
    die = roll_die(desk.dice, figure.sheet.running_die, f"run {figure.id}", aces=False)
    _rule_on_run(desk, figure, turn, die, None, by_referee=True)


def on_run_rolled(desk: Desk, event: RunRolled) -> None:
    figure, turn = desk.state.figure(event.figure), desk.ledger.turn_of(event.figure)
    if not figure or not turn or desk.ledger.paused:
        return
    if _run_of(desk, turn):
        audience = audience_for(figure, of_roll=event.audience)
        desk.write(Notice(what="second_run", details={"name": figure.name}, audience=audience))
        return
    # Only the die: the system's modifiers to this roll include Pace itself.
    _rule_on_run(desk, figure, turn, event.die, event.audience, by_referee=False)


def declare_actions(desk: Desk, user: User, command: DeclareActions) -> None:
    figure, most = desk.own_figure(user, command.figure), desk.rules.actions.most
    require_range(command.count, 1, most)
    turn = turn_to_act(desk.ledger, figure.id) or own_turn(desk, figure)
    desk.issue(Action(figure=figure.who, declared=command.count, turn=turn, audience=audience_for(figure)))


def own_turn(desk: Desk, figure: Figure) -> TurnKey:
    turn = desk.ledger.turn_of(figure.id)
    if not turn:
        raise Refused("not_its_turn", name=figure.name)
    return turn


def _rule_on_run(
    desk: Desk,
    figure: Figure,
    turn: TurnKey,
    die: Die,
    of_roll: Audience | None,
    *,
    by_referee: bool,
) -> None:
    running = Running(die=die, gain=running_gain(figure.sheet, die.total, desk.rules), by_referee=by_referee)
    issue_move(desk, replace(new_move(desk, figure, turn, of_roll), running=running, commanded=by_referee))


def _run_of(desk: Desk, turn: TurnKey) -> bool:
    return any(move.running for move in desk.ledger.moves_of(turn))


def _just_ruled(desk: Desk, turn: TurnKey, change: PostureChange) -> bool:
    """A double click arrives before the tabletop has reported the first one's icon."""
    return any(move.commanded and move.posture == change for move in desk.ledger.moves_of(turn)[-1:])
