"""This module holds the commands about free attacks, and reads how they are typed."""

from typing import Literal

from savage_rules.engine.command import Command, Ref
from savage_rules.engine.line import Line
from savage_rules.engine.reading import Reader, figure_if_any, ref_not_name
from savage_rules.engine.scope import Scope
from savage_rules.features.free_attacks.rulings import open_offers
from savage_rules.features.holds.rulings import Hold
from savage_rules.figure import FigureId
from savage_rules.language.vocabulary import means
from savage_rules.record import record


@record
class Answer(Command):
    """An answer strikes or passes. With neither a ruling nor a figure, it is for all the GM's figures."""

    verb: Literal["answer"] = "answer"
    strike: bool
    ref: Ref | None = None
    figure: FigureId | None = None


@record
class Provoke(Command):
    verb: Literal["provoke"] = "provoke"
    figure: FigureId
    target: FigureId


@record
class CountIt(Command):
    verb: Literal["count"] = "count"
    ref: Ref | None = None


@record
class Extract(Command):
    verb: Literal["extract"] = "extract"
    ref: Ref | None = None
    figure: FigureId | None = None


@record
class PutBack(Command):
    verb: Literal["put_back"] = "put_back"
    ref: Ref | None = None


def read_answer(*, strike: bool) -> Reader:
    def read(line: Line, scope: Scope) -> Command:
        if ref := ref_not_name(line, scope):
            return Answer(strike=strike, ref=ref)
        name = line.words()
        if means(" ".join(name), "all"):
            return Answer(strike=strike)
        waiting = [
            offer.by.id for offer in open_offers(scope.state.ledger) if scope.user.hears(offer.audience)
        ]
        waiting += [held.figure.id for held in scope.state.ledger.standing(Hold) if held.state == "triggered"]
        return Answer(strike=strike, figure=scope.figure(name, waiting).id)

    return read


def read_provoke(line: Line, scope: Scope) -> Command:
    figure, target = scope.pair(line.words())
    return Provoke(figure=figure.id, target=target.id)


def read_count(line: Line, _scope: Scope) -> Command:
    return CountIt(ref=line.ref(bare=True))


def read_extract(line: Line, scope: Scope) -> Command:
    ref = ref_not_name(line, scope)
    return Extract(ref=ref, figure=None if ref else figure_if_any(line, scope))
