"""The commands for ships, and how they are read."""

from decimal import Decimal
from typing import Literal

from savage_rules.campaign.books import Named
from savage_rules.engine import amounts
from savage_rules.engine.command import Command
from savage_rules.engine.line import NONE, Line, Misread, option_for, options, whole
from savage_rules.engine.scope import Scope
from savage_rules.features.campaign.shared.reading import known_ships
from savage_rules.figure import FigureId
from savage_rules.language.spelling import fold
from savage_rules.language.vocabulary import spellings
from savage_rules.record import record

_COUNTS = ("needs", "gunners", "trawlers")

_OF_A_SHIP = (*_COUNTS, "size", "crew", "captain", "hold")


@record
class FitShip(Command):
    """Records or changes a ship. What is None stays as it was, and with no name it is the ship in use."""

    verb: Literal["ship"] = "ship"
    name: Named | None = None
    size: Named | None = None
    needs: int | None = None
    crew: tuple[tuple[int, int], ...] | None = None
    gunners: int | None = None
    trawlers: int | None = None
    captain: FigureId | None = None
    hold: Decimal | None = None
    cleared: tuple[str, ...] = ()
    lost: bool = False
    named_hands: tuple[FigureId, ...] = ()
    """They are read only with `crew`, which gives the whole crew anew."""


@record
class Sail(Command):
    verb: Literal["sail"] = "sail"
    ship: str | None = None


def read_ship(line: Line, scope: Scope) -> Command:
    name, given = options(line.words(), keys=_OF_A_SHIP, flags=["lost"])
    if not (name or given or scope.state.ledger.campaign.ship):
        raise Misread("no_ship")
    name, size = (name, given["size"]) if "size" in given else _name_and_size(name, scope)
    crew, hands = amounts.crew(given["crew"]) if "crew" in given else (None, [])
    cleared = tuple(key for key in ("captain", "hold") if fold(given.get(key, "")) in NONE)
    given = {key: value for key, value in given.items() if key not in cleared}
    needs, gunners, trawlers = (whole(given[key]) if key in given else None for key in _COUNTS)
    return FitShip(
        name=amounts.name_before(name, _OF_A_SHIP, known_ships(scope), proper=True) if name else None,
        size=None if size is None else amounts.row(size, scope.state.rules.crews.sizes),
        needs=needs,
        crew=crew,
        named_hands=tuple(_hand(hand, scope) for hand in hands),
        gunners=gunners,
        trawlers=trawlers,
        captain=scope.figure(given["captain"].split()).id if "captain" in given else None,
        hold=amounts.fraction(
            " ".join(amounts.without_unit(given["hold"].split(), spellings("units", "spaces")))
        )
        if "hold" in given
        else None,
        cleared=cleared,
        lost="lost" in given,
    )


def read_sail(line: Line, scope: Scope) -> Command:
    typed = line.rest()
    if typed[:1].isdigit() and not amounts.among(typed, known_ships(scope)):
        raise Misread("sail_is_a_roll", nearest=f"/sb voyage {typed}")
    return Sail(ship=amounts.one_named(typed, known_ships(scope)).key if typed else None)


def _name_and_size(name: list[str], scope: Scope) -> tuple[list[str], str | None]:
    """Split off a size that follows a ship's name without `size=`, as in `/sb ship Gull small`."""
    sizes = amounts.rows_named(scope.state.rules.crews.sizes)
    if not amounts.among(" ".join(name), known_ships(scope)):
        for cut in range(max(0, len(name) - 2), len(name)):
            lacks_equals = cut and option_for(name[cut - 1], _OF_A_SHIP)
            if not lacks_equals and amounts.among(" ".join(name[cut:]), sizes):
                return name[:cut], " ".join(name[cut:])
    return name, None


def _hand(name: str, scope: Scope) -> FigureId:
    try:
        return scope.named(name).id
    except Misread as error:
        if error.reason != "unknown_figure":
            raise
        raise Misread("bad_crew", **error.details, value=name) from None
