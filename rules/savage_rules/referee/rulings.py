"""What the referee decides. A ruling carries its reasons: cards, `why` and scenarios read the same value."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from savage_rules.combat.attack import Defence, Flag
from savage_rules.combat.free_attacks import Provocation
from savage_rules.combat.gang_up import GangUp
from savage_rules.combat.pace import Pace
from savage_rules.combat.posture import PostureChange
from savage_rules.combat.weapons import Arms
from savage_rules.dice import Die, Throw
from savage_rules.figure import FigureId, Posture, Reason, Side, Who
from savage_rules.grid.diagonals import Diagonals
from savage_rules.grid.place import Place
from savage_rules.modifiers import Modifiers
from savage_rules.record import record
from savage_rules.referee.audience import Audience
from savage_rules.referee.events import Rolled

RulingId = str
TurnKey = str
Problem = Literal["over_pace", "split_move", "not_able"]
IdleCause = Literal["no_fight", "out_of_turn", "one_side"]


@record
class Override:
    field: str
    old: int | float | str
    new: int | float | str
    reason: str = ""


@record
class Numbered:
    """A ruling that is kept, and can be revised. Secret ones are numbered apart (S1, S2...)."""

    id: RulingId = ""
    number: str = ""
    """As printed. It differs from the id once a secret has been revealed."""
    audience: Audience | None = None
    cause: RulingId | None = None
    turn: TurnKey | None = None
    """The turn that it belongs to."""
    revision: int = 0
    undone: bool = False
    overrides: tuple[Override, ...] = ()

    @property
    def secret(self) -> bool:
        return self.audience is not None

    @property
    def overridden(self) -> dict[str, int | float | str]:
        return {override.field: override.new for override in self.overrides}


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
    closed_by: Literal["", "timer", "lapse", "move_undone", "gone"] = ""
    timer: int = 0

    @property
    def by(self) -> Who:
        return self.provocation.by

    @property
    def is_open(self) -> bool:
        return self.state == "open" and not self.undone


@record
class Moment:
    """When a figure rolled."""

    own_turn: TurnKey | None
    last_turn: TurnKey | None
    offers: tuple[RulingId, ...] = ()
    """Its free attacks that were waiting."""


@record
class Roll(Numbered):
    """`weighed` and `defence` are the referee's; the fields below them include the GM's overrides."""

    by: Who
    trait: str
    trait_name: str = ""
    throw: Throw
    discarded: tuple[Throw, ...] = ()
    """Other tries, when it was rerolled."""
    last_turn: TurnKey | None = None
    """The roller's: a reroll from a later turn is of some other roll."""
    by_referee: bool
    is_action: bool
    weighed: Modifiers
    replaced: Modifiers = ()
    """What the roll held, where the referee put something else."""
    defence: Defence
    flags: tuple[Flag, ...] = ()
    modifiers: Modifiers = ()
    tn: int = 0
    total: int = 0
    outcome: str = ""
    results: tuple[tuple[int, str], ...] = ()
    """Each kept die's total and outcome, best first."""


@record
class Attack(Roll):
    kind: Literal["attack"] = "attack"
    on: Who
    arms: Arms
    melee: bool
    free: bool = False
    source: str = ""
    certain: bool = True
    own_damage: bool = False
    distance: float | None
    gang_up: GangUp | None


@record
class TraitRoll(Roll):
    kind: Literal["trait"] = "trait"


@record
class Untargeted(Numbered):
    """An attack roll that waits for its target."""

    kind: Literal["untargeted"] = "untargeted"
    by: Who
    place: Place
    posture: Posture
    moment: Moment
    roll: Rolled
    candidates: tuple[Who, ...]
    answered: bool = False


@record
class Action(Numbered):
    """A turn's actions declared, or one taken by a roll that the referee does not judge."""

    kind: Literal["action"] = "action"
    figure: Who
    declared: int | None = None
    source: str = ""
    modifiers: Modifiers = ()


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


@record
class SideChange(Numbered):
    kind: Literal["side"] = "side"
    figure: Who
    side: Side
    was: Side | None
    """The earlier correction, if there was one."""


Kept = Move | FreeAttack | Attack | TraitRoll | Untargeted | Action | Idle | SideChange


@record
class Act:
    """One thing that `undo` can take back."""

    what: Literal["made", "passed", "override", "revealed"]
    ruling: RulingId
    override: Override | None = None
    audience: Audience | None = None
    """Who saw it before it was revealed."""


@record
class Passing:
    """A ruling that is said once and not kept."""

    audience: Audience | None = None


@record
class Distance(Passing):
    kind: Literal["distance"] = "distance"
    figure: Who
    target: Who
    squares: float
    gaps: tuple[int, int, int]
    diagonals: Diagonals
    adjacent: bool
    in_sight: bool


@record
class Refusal(Passing):
    kind: Literal["refusal"] = "refusal"
    reason: str
    details: Mapping[str, str] = field(default_factory=dict)


@record
class Notice(Passing):
    kind: Literal["notice"] = "notice"
    what: str
    details: Mapping[str, str] = field(default_factory=dict)


@record
class Reply(Passing):
    """A question that may be answered. Chat does so from the state."""

    kind: Literal["reply"] = "reply"
    topic: Literal["help", "why", "why_uncounted", "status", "rules", "welcome", "orphaned"]
    subject: str | None = None


@record
class Reversal(Passing):
    """An undo or a redo, with every ruling that it reached."""

    kind: Literal["undo"] = "undo"
    act: Act
    followers: tuple[RulingId, ...] = ()
    turn_so_far: tuple[RulingId, ...] = ()
    redo: bool = False


Ruling = Kept | Distance | Refusal | Notice | Reply | Reversal
