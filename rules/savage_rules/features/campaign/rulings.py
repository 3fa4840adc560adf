"""Rulings between fights. Each keeps the numbers that it was made with, so no later rule rewrites it."""

from decimal import Decimal
from typing import Literal

from savage_rules.campaign.books import Island, KnownPower, Lot, Named, Ship
from savage_rules.campaign.crews import Muster
from savage_rules.campaign.glow import Occasion
from savage_rules.campaign.trade import Priced, Sharing, Stock, Supply
from savage_rules.campaign.trappings import Spell
from savage_rules.dice import Die, Throw
from savage_rules.engine.ruling import Ruling, RulingId
from savage_rules.features.trait_rolls.rulings import Roll
from savage_rules.figure import Who
from savage_rules.record import record


@record
class MadnessRoll(Roll):
    kind: Literal["madness"] = "madness"
    person: str
    occasion: Occasion
    hours: float = 0
    period: int = 0
    cheered_by: RulingId | None = None
    """The entertainer's roll."""
    last_level: int
    before: int
    gained: int = 0
    level: int = 0


@record
class Exposure(Ruling):
    """The party's day in the Glow. Each hero's roll names it as its cause, as on a voyage and at rest."""

    kind: Literal["glow"] = "glow"
    hours: float
    lost: tuple[Who, ...] = ()
    """Those at the last level, who roll no more."""


@record
class Voyage(Ruling):
    """Where the captain's roll sets its length, it names that roll as its cause."""

    kind: Literal["voyage"] = "voyage"
    days: int
    sailed: int
    """Since the last rest, these days included."""
    periods: int
    next_roll: int
    party: tuple[Who, ...]
    entertainer: Who | None = None
    overloaded: tuple[Who, ...] = ()
    planned: int = 0
    """The days before the captain's roll and any override. An older voyage has 0."""
    factors: tuple[Decimal, ...] = ()
    """On a critical failure, a failure, a success and a raise."""
    captains_outcome: str = ""
    factor: Decimal = Decimal(1)
    withdrawn: tuple[RulingId, ...] = ()
    """The rolls that it has become too short for. They come back if it grows longer again."""


@record
class Rest(Ruling):
    kind: Literal["rest"] = "rest"
    days: int
    needed: int
    party: tuple[Who, ...]


@record
class MindChange(Ruling):
    kind: Literal["character"] = "character"
    figure: Who
    person: str
    field: Literal["madness", "charisma", "advances", "arcane"]
    number_given: int = 0
    named: tuple[Named, ...] = ()


@record
class PartyChoice(Ruling):
    kind: Literal["party"] = "party"
    persons: tuple[str, ...]
    figures: tuple[Who, ...]


@record
class Learned(Ruling):
    kind: Literal["learn"] = "learn"
    figure: Who
    person: str
    known: KnownPower
    spell: Spell
    source: Named | None


@record
class Cast(Ruling):
    """Its attack or trait roll names it as its cause."""

    kind: Literal["cast"] = "cast"
    figure: Who
    spell: Spell
    pool: str
    points_before: int
    cost: int


@record
class ShipChange(Ruling):
    kind: Literal["ship"] = "ship"
    ship: Ship
    muster: Muster
    lost: bool = False
    new_crew: bool = False
    """A crew that was mad for good has been replaced."""


@record
class Sailing(Roll):
    """The captain's roll."""

    kind: Literal["sailing"] = "sailing"
    ship: Ship
    muster: Muster
    crew_throw: Throw | None
    crew_total: int = 0


@record
class Arrival(Ruling):
    kind: Literal["island"] = "island"
    island: Island


@record
class Correction(Ruling):
    """The GM's word on the purse or the calendar: `amount` replaces it, or is added."""

    kind: Literal["correction"] = "correction"
    field: Literal["purse", "day"]
    amount: int
    added: bool
    reason: str = ""


@record
class Cargo(Ruling):
    kind: Literal["cargo"] = "cargo"
    ship: str
    grade: Named
    goods: Named | None
    usual_spaces: Decimal
    die: Die
    cogs_per_pip: int
    relic_die: Die
    relic_chance: int
    spaces: Decimal = Decimal(0)
    value: Decimal = Decimal(0)
    relic: bool = False


@record
class Unloading(Ruling):
    kind: Literal["unload"] = "unload"
    lots: tuple[Lot, ...]
    to: Ship | None
    """None leaves them behind."""


@record
class Deal(Ruling):
    """Its trait roll, if it needs one, names it as its cause."""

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
    kind: Literal["sale"] = "sale"
    lots: tuple[Priced, ...] = ()
    unsold: tuple[Lot, ...] = ()
    price: Decimal | None = None
    """A single item's."""
    item: str = ""
    entered_by: str = ""
    """The player who gave a single item's price."""
    partial: bool = False
    """Only a part of the hold was offered."""
    factors: tuple[Decimal, ...]
    """On a failure, a success and a raise; or the one for a single item."""
    factor: Decimal = Decimal(1)
    cogs: int = 0


@record
class MarketSearch(Deal):
    """Looking for something in a market."""

    rarity: Named
    stock: Stock
    die: Die | None = None
    """The quantity, rolled once the search succeeds."""
    found: int = 0


@record
class Search(MarketSearch):
    kind: Literal["search"] = "search"
    items: tuple[str, ...] = ()


@record
class Purchase(MarketSearch):
    kind: Literal["purchase"] = "purchase"
    ship: str
    goods: Named
    supply: Supply
    wanted: Decimal
    price: int
    spaces: Decimal = Decimal(0)
    cogs: int = 0


CampaignEntry = (
    MadnessRoll
    | Exposure
    | Voyage
    | Rest
    | MindChange
    | PartyChoice
    | Learned
    | ShipChange
    | Arrival
    | Correction
    | Cargo
    | Unloading
    | Sale
    | Search
    | Purchase
)
"""Those that the campaign's books are worked out from."""
