"""Reading the names of crews, ships and goods in a command."""

from savage_rules.campaign.books import Named
from savage_rules.campaign.crews import crew_of
from savage_rules.engine import amounts
from savage_rules.engine.line import Misread
from savage_rules.engine.scope import Scope
from savage_rules.figure import FigureId
from savage_rules.language.vocabulary import means


def read_figure_or_crew(name: list[str], scope: Scope) -> FigureId:
    """Read a figure's name, or "crew". A figure that is called "Crew" comes before the ship's."""
    if scope.has(" ".join(name)) or not means(" ".join(name), "crew"):
        return scope.figure(name).id
    ship = scope.state.ledger.campaign.ship
    if not ship:
        raise Misread("no_ship")
    return crew_of(ship)


def known_ships(scope: Scope) -> list[Named]:
    return [
        Named(key=key, names=(one.name,)) for key, one in scope.state.ledger.campaign.ships.items() if key
    ]


def known_goods(scope: Scope) -> list[Named]:
    """List the goods of the house rules, of the markets visited and of the holds."""
    books = scope.state.ledger.campaign
    traded = (goods for one in books.islands.values() for goods in (*one.surplus, *one.short))
    stowed = (lot.goods for lot in books.lots if lot.goods)
    return [*amounts.rows_named(scope.state.rules.trade.goods), *traded, *stowed]


def read_goods(word: str, scope: Scope) -> Named:
    return amounts.any_name(word, known_goods(scope))
