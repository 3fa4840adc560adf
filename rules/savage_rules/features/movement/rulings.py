"""The ruling on a move."""

from typing import Literal

from savage_rules.combat.pace import Pace
from savage_rules.combat.posture import PostureChange
from savage_rules.dice import Die
from savage_rules.engine.ledger import Ledger
from savage_rules.engine.ruling import Ruling, TurnKey
from savage_rules.figure import FigureId, Posture, Reason, Who
from savage_rules.grid.diagonals import Diagonals
from savage_rules.grid.place import Place
from savage_rules.record import record

Problem = Literal["over_pace", "split_move", "not_able"]


@record
class Walk:
    path: tuple[Place, ...]
    """From the starting square on."""
    straight: int
    diagonal: int
    diagonals: Diagonals
    posture: Posture
    factor: int
    circled: tuple[FigureId, ...] = ()
    spared: tuple[Reason, ...] = ()


@record
class Running:
    die: Die
    gain: int
    by_referee: bool


@record
class Move(Ruling):
    """A walk, a change of posture or a running roll, with the turn's account up to it."""

    kind: Literal["move"] = "move"
    figure: Who
    pace: Pace
    walk: Walk | None = None
    posture: PostureChange | None = None
    running: Running | None = None
    able: bool = True
    commanded: bool = False
    concealed: bool = False
    too_late: bool = False
    """It brings a penalty to the turn's actions, and one was already rolled without it."""
    measured: bool = True
    cost: float = 0
    spent: float = 0
    allowance: float = 0
    problems: tuple[Problem, ...] = ()


def moves_of(ledger: Ledger, turn: TurnKey | None) -> list[Move]:
    """List the moves of a turn that stand."""
    return [move for move in ledger.of_turn(turn) if isinstance(move, Move) and not move.undone]
