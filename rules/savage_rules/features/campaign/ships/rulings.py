"""The records of a ship and of its captain's roll."""

from typing import Literal

from savage_rules.campaign.books import Ship
from savage_rules.campaign.crews import Muster
from savage_rules.dice import Throw
from savage_rules.engine.ruling import Ruling
from savage_rules.features.trait_rolls.rulings import Roll
from savage_rules.record import record


@record
class ShipChange(Ruling):
    """A ship as it was recorded, changed or lost."""

    kind: Literal["ship"] = "ship"
    ship: Ship
    muster: Muster
    lost: bool = False
    new_crew: bool = False
    """A crew that was mad for good has been replaced."""


@record
class Sailing(Roll):
    """The captain's roll, with the crew's group roll that helped or hindered it."""

    kind: Literal["sailing"] = "sailing"
    ship: Ship
    muster: Muster
    crew_throw: Throw | None
    crew_total: int = 0
