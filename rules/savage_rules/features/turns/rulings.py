"""The rulings on side initiative and on a side's phase."""

from typing import Literal

from savage_rules.board import FightId
from savage_rules.engine.ruling import Ruling
from savage_rules.figure import Side, Who
from savage_rules.record import record

Band = Literal["winners", "foes", "neutral", "heroes"]


@record
class InitiativeRoll:
    who: Who
    faces: tuple[int, ...]
    result: int
    edges: tuple[str, ...] = ()


@record
class Initiative(Ruling):
    kind: Literal["initiative"] = "initiative"
    fight: FightId
    round: int
    ambush: Side | None = None
    heroes: tuple[Who, ...]
    rolls: tuple[InitiativeRoll, ...] = ()
    die: int = 20
    foes_roll: int = 0
    ties_win: bool = False
    cards_dealt: bool = False
    """The system is set to deal cards each round, which the referee then writes over."""
    foes: int = 0
    first: tuple[Who, ...] = ()


@record
class Phase(Ruling):
    kind: Literal["phase"] = "phase"
    fight: FightId
    slot: str
    round: int
    side: Side
    opening: bool = False
    """Only the heroes who won the roll act in it."""
    figures: tuple[Who, ...]
