"""Rulings on moving."""

from typing import Literal

from savage_rules.combat.free_attacks import Provocation
from savage_rules.combat.pace import Pace
from savage_rules.combat.posture import PostureChange
from savage_rules.dice import Die
from savage_rules.figure import FigureId, Posture, Reason, Who
from savage_rules.grid.diagonals import Diagonals
from savage_rules.grid.place import Place
from savage_rules.record import record
from savage_rules.referee.rulings.base import Numbered, TurnKey

Problem = Literal["over_pace", "split_move", "not_able"]
IdleCause = Literal["no_fight", "out_of_turn", "one_side"]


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
class Move(Numbered):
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


@record
class FreeAttack(Numbered):
    """An offer. Its turn is the mover's."""

    kind: Literal["free_attack"] = "free_attack"
    provocation: Provocation
    on: Who
    posture: Posture
    path: tuple[Place, ...]
    state: Literal["open", "taken", "passed", "withdrawn"] = "open"
    closed_by: Literal["", "timer", "lapse", "move_undone", "gone", "cut_down", "extraction"] = ""
    timer: int = 0
    """Seconds left when it last started or stopped."""
    timer_runs: int = 0
    by_turn: TurnKey | None = None
    """The attacker's last turn, which says what round this is for it."""
    on_turn: TurnKey | None = None
    """The mover's last turn. The offer lapses with its next."""
    put_back_from: Place | None = None

    @property
    def by(self) -> Who:
        return self.provocation.by

    @property
    def is_open(self) -> bool:
        return self.state == "open" and not self.undone


@record
class Idle(Numbered):
    """A move that would have provoked, but for these causes."""

    kind: Literal["idle"] = "idle"
    figure: Who
    causes: tuple[IdleCause, ...]
    provocations: tuple[Provocation, ...]
    posture: Posture
    path: tuple[Place, ...]
    answered: bool = False
