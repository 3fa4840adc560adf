"""The referee's one door: an event in; entries, effects and the next state out."""

from typing import assert_never

from savage_rules.board import Board
from savage_rules.dice import Dice
from savage_rules.record import record
from savage_rules.referee import (
    attacks,
    commands,
    events,
    idle,
    moves,
    offers,
    overrides,
    questions,
    reveal,
    rolls,
    stances,
    table,
    turns,
    undo,
)
from savage_rules.referee.audience import GM_ONLY, User, reply_to
from savage_rules.referee.desk import Desk, Refused
from savage_rules.referee.effects import Effect
from savage_rules.referee.ledger import Entry
from savage_rules.referee.rulings import Refusal, Reply
from savage_rules.referee.state import State, observe

GM_COMMANDS = (
    commands.ChangeRule,
    commands.SetSide,
    commands.Pause,
    commands.Set,
    commands.Undo,
    commands.Redo,
    commands.Provoke,
    commands.CountIt,
    commands.Reveal,
)


@record
class Decision:
    entries: tuple[Entry, ...]
    effects: tuple[Effect, ...]
    state: State
    """Always equal to `advance(state, event, entries)`."""


def decide(state: State, event: events.Event, dice: Dice) -> Decision:
    desk = Desk(State(board=observe(state.board, event), ledger=state.ledger), dice)
    if isinstance(event, events.Said):
        try:
            _obey(desk, event.user, event.command)
        except Refused as refused:
            desk = Desk(state, dice)
            desk.write(Refusal(reason=refused.reason, details=refused.details, audience=reply_to(event.user)))
    else:
        _watch(desk, state.board, event)
    return Decision(entries=tuple(desk.entries), effects=tuple(desk.effects), state=desk.state)


def _watch(desk: Desk, before: Board, event: events.Event) -> None:
    match event:
        case events.Moved():
            moves.on_move(desk, event)
        case events.MoveUndone():
            moves.on_move_undone(desk, event)
        case events.Rolled():
            rolls.on_roll(desk, event)
        case events.RunRolled():
            stances.on_run_rolled(desk, event)
        case events.FiguresSeen(echo=False):
            for figure in event.figures:
                was, now = before.figures.get(figure.id), desk.state.figure(figure.id)
                if was and now:
                    stances.on_statuses(desk, was, now)
                    if was.hidden and not now.hidden:
                        reveal.on_unhidden(desk, now)
        case events.FigureGone() | events.SceneGone() | events.SceneSeen():
            present = desk.state.board.figures
            offers.withdraw(
                desk, "gone", lambda offer: offer.by.id not in present or offer.on.id not in present
            )
        case events.FightsSeen():
            turns.follow_trackers(desk)
        case events.TimeUp():
            offers.on_time_up(desk, event)
        case events.Paired():
            desk.write(Reply(topic="welcome", subject=event.scene, audience=GM_ONLY))
        case events.Trouble():
            desk.tell_gm_once(f"bad_{event.what}", event.subject, name=event.subject)


def _obey(desk: Desk, user: User, command: commands.Command) -> None:
    if isinstance(command, GM_COMMANDS) and not user.gm:
        raise Refused("not_allowed")
    match command:
        case commands.Unreadable():
            raise Refused(command.reason, **command.details)
        case commands.Help():
            desk.write(Reply(topic="help", subject=command.topic, audience=reply_to(user)))
        case commands.Status():
            desk.write(Reply(topic="status", subject=command.scene, audience=reply_to(user)))
        case commands.ShowRules():
            desk.write(Reply(topic="rules", subject=command.section, audience=reply_to(user)))
        case commands.Why():
            questions.why(desk, user, command)
        case commands.Measure():
            questions.measure(desk, user, command)
        case commands.ChangeRule():
            table.change_rule(desk, command)
        case commands.SetSide():
            table.set_side(desk, command)
        case commands.Pause():
            table.pause(desk, command)
        case commands.Set():
            overrides.override(desk, user, command)
        case commands.Undo():
            undo.undo(desk, user, command)
        case commands.Redo():
            undo.redo(desk)
        case commands.Answer():
            offers.answer(desk, user, command)
        case commands.Provoke():
            offers.provoke(desk, command)
        case commands.CountIt():
            idle.count_it(desk, user, command)
        case commands.Reveal():
            reveal.reveal(desk, user, command)
        case commands.TakePosture():
            stances.take_posture(desk, user, command)
        case commands.Run():
            stances.run(desk, user, command)
        case commands.DeclareActions():
            stances.declare_actions(desk, user, command)
        case commands.RollAttack():
            attacks.roll_attack(desk, user, command)
        case commands.ChooseTarget():
            rolls.choose_target(desk, user, command)
        case commands.RollTrait():
            rolls.roll_for(desk, user, command)
        case _:
            assert_never(command)
