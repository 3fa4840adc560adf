"""The record of a roll against madness."""

from typing import Literal

from savage_rules.campaign.glow import Occasion
from savage_rules.engine.ruling import RulingId
from savage_rules.features.trait_rolls.rulings import Roll
from savage_rules.record import record


@record
class MadnessRoll(Roll):
    """One character's or crew's roll against madness, with the level before it and the level after."""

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
