"""The records of deals."""

from decimal import Decimal
from typing import Literal

from savage_rules.campaign.books import Lot, Named
from savage_rules.campaign.trade import Priced, Sharing, Stock, Supply
from savage_rules.dice import Die
from savage_rules.engine.ruling import Ruling
from savage_rules.figure import Who
from savage_rules.record import record


@record
class Deal(Ruling):
    """A sale, a search or a purchase. Its trait roll, if it needs one, names it as its cause."""

    figure: Who | None
    island: Named | None = None
    at_sea: bool = False
    """No island had been named since the last voyage."""
    rolled: bool = False
    usual_days: int = 0
    days: int = 0
    together: bool = False
    sharing: Sharing = ""

    @property
    def shares_week(self) -> bool:
        return self.sharing in ("shared", "shared_again")


@record
class Sale(Deal):
    """A sale of lots from the hold, or of a single item."""

    kind: Literal["sale"] = "sale"
    lots: tuple[Priced, ...] = ()
    unsold: tuple[Lot, ...] = ()
    price: Decimal | None = None
    """Only the sale of a single item has a price."""
    item: str = ""
    entered_by: str = ""
    """The player who gave a single item's price."""
    partial: bool = False
    """Only a part of the hold was offered."""
    factors: tuple[Decimal, ...]
    """These multiply the sum on a failure, a success and a raise. A single item has just one."""
    factor: Decimal = Decimal(1)
    cogs: int = 0


@record
class MarketSearch(Deal):
    """A deal that looks for something in a market, and finds so many on offer."""

    rarity: Named
    stock: Stock
    die: Die | None = None
    """The quantity, rolled once the search succeeds."""
    found: int = 0


@record
class Search(MarketSearch):
    """A search for gear. Each one on offer finds the next of its items."""

    kind: Literal["search"] = "search"
    items: tuple[str, ...] = ()


@record
class Purchase(MarketSearch):
    """A purchase of trade goods, of no more than are on offer."""

    kind: Literal["purchase"] = "purchase"
    ship: str
    goods: Named
    supply: Supply
    wanted: Decimal
    price: int
    spaces: Decimal = Decimal(0)
    cogs: int = 0
