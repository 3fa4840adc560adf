"""This module holds the commands about attacks, and reads how they are typed."""

from typing import Literal

from savage_rules.engine.command import Command, Ref
from savage_rules.engine.line import Line, options
from savage_rules.engine.reading import weapon_of
from savage_rules.engine.scope import Scope
from savage_rules.figure import FigureId
from savage_rules.record import record


@record
class RollAttack(Command):
    verb: Literal["attack"] = "attack"
    figure: FigureId
    target: FigureId
    weapon: str | None = None
    wild: bool = False


@record
class ChooseTarget(Command):
    verb: Literal["target"] = "target"
    ref: Ref | None = None
    target: FigureId


def read_attack(line: Line, scope: Scope) -> Command:
    names, given = options(line.words(), keys=["weapon"], flags=["wild"])
    figure, target = scope.pair(names)
    weapon = weapon_of(figure, given["weapon"], scope) if "weapon" in given else None
    return RollAttack(figure=figure.id, target=target.id, weapon=weapon, wild="wild" in given)


def read_target(line: Line, scope: Scope) -> Command:
    return ChooseTarget(ref=line.ref(), target=scope.target(line.words()).id)
