"""This module holds the commands about damage, and reads how they are typed."""

from typing import Literal

from savage_rules.engine.command import Command, Ref
from savage_rules.engine.line import Line
from savage_rules.engine.reading import figure_if_any, ref_not_name
from savage_rules.engine.scope import Scope
from savage_rules.figure import FigureId
from savage_rules.record import record


@record
class RollDamage(Command):
    verb: Literal["damage"] = "damage"
    ref: Ref | None = None


@record
class Soak(Command):
    verb: Literal["soak"] = "soak"
    ref: Ref | None = None
    figure: FigureId | None = None


@record
class Apply(Command):
    verb: Literal["apply"] = "apply"
    ref: Ref | None = None


def read_soak(line: Line, scope: Scope) -> Command:
    ref = ref_not_name(line, scope)
    return Soak(ref=ref, figure=None if ref else figure_if_any(line, scope))
