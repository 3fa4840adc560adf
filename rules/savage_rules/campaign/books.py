"""What is kept between fights."""

from collections.abc import Mapping
from dataclasses import field
from decimal import Decimal

from savage_rules.record import record, replace
from savage_rules.settings import Names, Row, names_of


@record
class Named:
    """A row of a table, or a name that was typed. It keeps its names, so its card outlives the row."""

    key: str
    names: Names


def named_row(key: str, rows: Mapping[str, Row]) -> Named:
    return Named(key=key, names=names_of(key, rows))


@record
class KnownPower:
    power: str
    trapping: str = ""


@record
class CharacterState:
    """What belongs to a character, and has no field on its sheet."""

    madness: int = 0
    from_voyage: int = 0
    """The levels that a rest can shed."""
    charisma: int = 0
    advances: tuple[str, ...] = ()
    arcane: str = ""
    powers: tuple[KnownPower, ...] = ()

    def at_level(self, level: int, *, of_the_voyage: bool = False) -> "CharacterState":
        """Note a new level of madness, and count the change among the voyage's levels if it is of those."""
        from_voyage = self.from_voyage + (level - self.madness if of_the_voyage else 0)
        return replace(self, madness=level, from_voyage=max(0, min(level, from_voyage)))


@record
class Hand:
    """A named figure in a crew, as it was when the crew was last mustered."""

    person: str
    name: str
    sides: int
    """The die of its own skill. The unskilled have 0 sides."""
    serves: bool = True
    """One who is dead, Incapacitated or mad for good does not serve."""


@record
class Ship:
    key: str
    name: str
    size: Named | None = None
    needs: int = 0
    crew: tuple[tuple[int, int], ...] = ()
    """So many hands with each die, as (sides, hands). The unskilled have 0 sides."""
    gunners: int = 0
    trawlers: int = 0
    captain: str = ""
    captain_name: str = ""
    hold: Decimal | None = None
    """The hold takes this many spaces. None sets no limit."""
    named_hands: tuple[Hand, ...] = ()
    crew_mad: bool = False
    """The unnamed hands were mad for good when the crew was last mustered."""

    @property
    def serving(self) -> tuple[tuple[int, int], ...]:
        """List everyone who works the ship, named or not, as (sides, hands)."""
        named = ((hand.sides, 1) for hand in self.named_hands if hand.serves)
        return (*(() if self.crew_mad else self.crew), *named)

    @property
    def hands(self) -> int:
        return sum(hands for _, hands in self.serving)


@record
class Island:
    name: Named
    surplus: tuple[Named, ...] = ()
    short: tuple[Named, ...] = ()


@record
class Lot:
    """One find or purchase in the hold."""

    id: str
    goods: Named | None
    spaces: Decimal
    value: Decimal
    ship: str = ""
    grade: Named | None = None
    """Salvage has a grade, and trade goods have none."""
    bought_at: str | None = None


@record
class Week:
    """The days of the latest search, sale or purchase, which the next one may share."""

    began: int
    ended: int
    traders: tuple[str, ...]
    """The figures that have used it, in order."""


@record
class Campaign:
    """The books: the calendar, the purse, the ships with their cargo, and each character's state."""

    day: int = 0
    rested_on: int = 0
    sailed: int = 0
    """Days under sail since the last rest."""
    rested: bool = False
    """There has been a full rest, and nobody has sailed since."""
    at_sea: bool = False
    island: Island | None = None
    islands: Mapping[str, Island] = field(default_factory=dict)
    purse: int = 0
    relics: int = 0
    lots: tuple[Lot, ...] = ()
    ships: Mapping[str, Ship] = field(default_factory=dict)
    """The last of these ships is the one in use."""
    party: tuple[str, ...] = ()
    """The GM has named these as the party. If it is empty, the party is everyone on the heroes' side."""
    minds: Mapping[str, CharacterState] = field(default_factory=dict)
    week: Week | None = None

    @property
    def ship(self) -> Ship | None:
        return next(reversed(list(self.ships.values())), None)

    @property
    def hold_in_use(self) -> str:
        return self.ship.key if self.ship else ""

    def mind(self, person: str) -> CharacterState:
        return self.minds.get(person) or CharacterState()

    def with_mind(self, person: str, mind: CharacterState) -> "Campaign":
        return replace(self, minds={**self.minds, person: mind})

    def aboard(self, ship: str) -> tuple[Lot, ...]:
        return tuple(lot for lot in self.lots if lot.ship == ship)

    def spaces_aboard(self, ship: str) -> Decimal:
        return sum((lot.spaces for lot in self.aboard(ship)), Decimal(0))
