"""The records of a power learned and of a power cast."""

from typing import Literal

from savage_rules.campaign.books import KnownPower, Named
from savage_rules.campaign.trappings import Spell
from savage_rules.engine.ruling import Ruling
from savage_rules.figure import Who
from savage_rules.record import record


@record
class Learned(Ruling):
    """A power that a character has learned, with its trapping."""

    kind: Literal["learn"] = "learn"
    figure: Who
    person: str
    known: KnownPower
    spell: Spell
    source: Named | None


@record
class Cast(Ruling):
    """A casting and its cost. Its attack or trait roll names it as its cause."""

    kind: Literal["cast"] = "cast"
    figure: Who
    spell: Spell
    pool: str
    points_before: int
    cost: int
