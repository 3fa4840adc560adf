"""Declaring how many actions a turn has, and noting one that the referee does not judge."""

from typing import Literal

from savage_rules.engine.audience import GM_ONLY, User, audience_for
from savage_rules.engine.command import Command
from savage_rules.engine.events import Acted
from savage_rules.engine.line import Line, whole
from savage_rules.engine.scope import Scope
from savage_rules.engine.transaction import Desk, require_range
from savage_rules.features.actions.account import own_turn, turn_to_act
from savage_rules.features.actions.rulings import Action
from savage_rules.figure import FigureId
from savage_rules.record import record


@record
class DeclareActions(Command):
    verb: Literal["actions"] = "actions"
    figure: FigureId
    count: int


def read_actions(line: Line, scope: Scope) -> Command:
    *name, last = line.words() or [line.word()]
    declared = whole(last)
    return DeclareActions(figure=scope.figure(name, scope.acting).id, count=declared)


def declare_actions(desk: Desk, user: User, command: DeclareActions) -> None:
    figure, most = desk.own_figure(user, command.figure), desk.rules.actions.most
    require_range(command.count, 1, most)
    turn = turn_to_act(desk.ledger, figure.id) or own_turn(desk, figure)
    desk.issue(Action(figure=figure.who, declared=command.count, turn=turn, audience=audience_for(figure)))


def on_acted(desk: Desk, act: Acted) -> None:
    figure, turn = desk.state.figure(act.figure), desk.ledger.turn_of(act.figure)
    if figure and turn:
        action = Action(
            figure=figure.who, rolled=act.rolled, modifiers=act.modifiers, turn=turn, audience=GM_ONLY
        )
        desk.issue(action, undoable=False)
