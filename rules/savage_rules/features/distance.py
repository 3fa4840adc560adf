"""Measuring between two figures."""

from collections.abc import Iterator
from typing import Literal

from savage_rules.engine.audience import User, reply_to
from savage_rules.engine.card import (
    Blocks,
    Card,
    Heading,
    Span,
    Text,
    Verdict,
)
from savage_rules.engine.card_parts import (
    bold,
)
from savage_rules.engine.command import Command
from savage_rules.engine.feature import Feature
from savage_rules.engine.kind import ReplyKind, own_fields
from savage_rules.engine.line import Line
from savage_rules.engine.replies import Reply
from savage_rules.engine.scope import Scope
from savage_rules.engine.settings import Settings
from savage_rules.engine.transaction import Refused, Transaction
from savage_rules.engine.verb import Verb
from savage_rules.engine.view import View
from savage_rules.figure import FigureId, Who
from savage_rules.grid.diagonals import Diagonals
from savage_rules.grid.place import gaps
from savage_rules.house_rules import GridRules
from savage_rules.language import words
from savage_rules.language.translation import N_
from savage_rules.record import record


@record
class Distance(Reply):
    kind: Literal["distance"] = "distance"
    figure: Who
    target: Who
    squares: float
    gaps: tuple[int, int, int]
    diagonals: Diagonals
    adjacent: bool
    in_sight: bool


@record
class Measure(Command):
    verb: Literal["distance"] = "distance"
    figure: FigureId
    target: FigureId


def read_distance(line: Line, scope: Scope) -> Command:
    figure, target = scope.pair(line.words())
    return Measure(figure=figure.id, target=target.id)


def measure(transaction: Transaction, user: User, command: Measure) -> None:
    one, other = transaction.state.figure(command.figure), transaction.state.figure(command.target)
    if not one or not other:
        raise Refused("figure_gone")
    if one.scene != other.scene:
        raise Refused("other_scene", name=other.name)
    grid = transaction.state.grid(one.scene)
    if not grid:
        raise Refused("unmeasured")
    distance = Distance(
        figure=one.who,
        target=other.who,
        squares=grid.distance(one.place, other.place),
        gaps=gaps(one.place, other.place),
        diagonals=grid.diagonals,
        adjacent=grid.adjacent(one.place, other.place),
        in_sight=grid.in_sight(one.place, other.place),
        audience=reply_to(user),
    )
    transaction.write(distance)


def _card(distance: Distance, view: View) -> Card:
    _, (across, down, up) = view.translate, distance.gaps
    height = ", " + _("height {squares}", squares=up) if up else ""
    diagonals = _("diagonals cost {rule}", rule=distance.diagonals.replace("exact", "√2"))
    blocks: Blocks = [
        Heading([distance.figure, "↔", distance.target]),
        Verdict(
            [_("Squares:"), bold(view.number(distance.squares))],
            Span("left", _("adjacent")) if distance.adjacent else None,
        ),
        Text(f"{across} × {down}{height} · {diagonals}", "about"),
        None if distance.in_sight else Text(view.word(words.FLAGS, "no_sight"), "problem"),
    ]
    return Card("distance", blocks)


def _grid_in_words(own: GridRules, view: View) -> Iterator[str]:
    _ = view.translate
    if own.diagonals == "scene":
        yield _("Diagonals cost what the scene says.")
    else:
        yield _("Diagonals cost {rule}.", rule=own.diagonals.replace("exact", "√2"))


FEATURE = Feature(
    verbs=(
        Verb(
            name="distance",
            arguments="[FIGURE] [TARGET]",
            summary=N_("Measures between two figures."),
            who="anyone",
            read=read_distance,
            makes=Measure,
            run=measure,
        ),
    ),
    replies=(ReplyKind(record=Distance, card=_card, facts={**own_fields("squares", "adjacent")}),),
    settings=(Settings(key="grid", title=N_("Distance"), model=GridRules, in_words=_grid_in_words),),
)
