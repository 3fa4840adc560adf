"""This module holds the commands about Shaken, and reads how they are typed."""

from typing import Literal

from savage_rules.engine.command import Command, Ref
from savage_rules.engine.line import Line, options, whole
from savage_rules.engine.scope import Scope
from savage_rules.figure import FigureId
from savage_rules.record import record


@record
class MakeShaken(Command):
    verb: Literal["shake"] = "shake"
    figure: FigureId
    magic: bool = False
    rounds: int | None = None


@record
class Unshake(Command):
    verb: Literal["unshake"] = "unshake"
    figure: FigureId
    magic: bool = False
    benny: bool = False
    ref: Ref | None = None


def read_shake(line: Line, scope: Scope) -> Command:
    name, given = options(line.words(), keys=["rounds"], flags=["magic"])
    rounds = whole(given["rounds"]) if "rounds" in given else None
    return MakeShaken(figure=scope.figure(name).id, magic="magic" in given, rounds=rounds)


def read_unshake(line: Line, scope: Scope) -> Command:
    ref = line.ref()
    name, given = options(line.words(), flags=["magic", "benny"])
    figure = scope.figure(name, scope.acting)
    return Unshake(figure=figure.id, magic="magic" in given, benny="benny" in given, ref=ref)
