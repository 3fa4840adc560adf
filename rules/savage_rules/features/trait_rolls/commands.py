"""This module holds the command for a trait roll, and reads how it is typed."""

from typing import Literal

from savage_rules.engine.command import Command
from savage_rules.engine.line import Line
from savage_rules.engine.reading import figure_and, trait_of
from savage_rules.engine.scope import Scope
from savage_rules.figure import FigureId
from savage_rules.record import record


@record
class RollTrait(Command):
    verb: Literal["roll"] = "roll"
    figure: FigureId
    trait: str


def read_roll(line: Line, scope: Scope) -> Command:
    figure, trait = figure_and(line.words() or [line.word()], scope, trait_of)
    return RollTrait(figure=figure.id, trait=trait)
