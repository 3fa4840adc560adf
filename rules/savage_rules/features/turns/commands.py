"""This module holds the commands about initiative and phases, and reads how they are typed."""

from typing import Literal

from savage_rules.engine.command import Command, Ref
from savage_rules.engine.line import Line, Misread, options, read_choice
from savage_rules.engine.scope import Scope
from savage_rules.figure import SceneId, Side
from savage_rules.record import record


@record
class RollInitiative(Command):
    verb: Literal["initiative"] = "initiative"
    scene: SceneId | None = None
    ambush: Side | None = None
    fight: str | None = None


@record
class EndPhase(Command):
    verb: Literal["end_phase"] = "end_phase"
    ref: Ref | None = None


def read_initiative(line: Line, scope: Scope) -> Command:
    extra, given = options(line.words(), keys=["ambush", "fight"])
    if extra:
        raise Misread("usage")
    sides: tuple[Side, ...] = ("heroes", "foes")
    ambush = read_choice(given["ambush"], sides) if "ambush" in given else None
    return RollInitiative(scene=scope.scene, ambush=ambush, fight=given.get("fight"))
