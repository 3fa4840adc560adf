"""The command that makes a voyage, and how it is read."""

from typing import Literal

from savage_rules.engine import amounts
from savage_rules.engine.command import Command
from savage_rules.engine.line import Line, options
from savage_rules.engine.scope import Scope
from savage_rules.figure import FigureId, SceneId
from savage_rules.record import record


@record
class MakeVoyage(Command):
    verb: Literal["voyage"] = "voyage"
    days: int
    entertainer: FigureId | None = None
    scene: SceneId | None = None
    sailed: bool = False
    """The captain's latest roll sets its length."""


def read_voyage(line: Line, scope: Scope) -> Command:
    days, given = options(line.words(), keys=["entertainer"], flags=["sailed"])
    entertainer = scope.figure(given["entertainer"].split()).id if "entertainer" in given else None
    return MakeVoyage(
        days=amounts.days(days), entertainer=entertainer, scene=scope.scene, sailed="sailed" in given
    )
