"""Rulings on the order of a fight, and on what figures do in it besides moving and attacking."""

from typing import Literal

from savage_rules.board import FightId
from savage_rules.figure import Posture, Reason, SceneId, Side, Who
from savage_rules.grid.place import Place, Square
from savage_rules.record import record
from savage_rules.referee.rulings.base import Numbered, RulingId, TurnKey

Band = Literal["winners", "foes", "neutral", "heroes"]
Kit = int | float | str | bool | tuple[str, ...]


@record
class SideChange(Numbered):
    kind: Literal["side"] = "side"
    figure: Who
    side: Side
    was: Side | None
    """The earlier correction, if there was one."""


@record
class KitChange(Numbered):
    """Something that the sheet has no field for. The key is one of `kit.py`'s."""

    kind: Literal["kit"] = "kit"
    figure: Who
    key: str
    field: Literal["pack", "dropped", "specialities", "group", "reach", "pump"]
    about: str = ""
    """The weapon or the skill."""
    value: Kit
    was: Kit | None
    is_action: bool = False


@record
class Reload(Numbered):
    kind: Literal["reload"] = "reload"
    figure: Who
    weapon: str
    weapon_name: str
    before: int
    capacity: int
    allowed: int
    loaded: int
    last_turn: TurnKey | None
    is_action: bool


@record
class Shake(Numbered):
    """Shaken by the GM's word, or shaken off for a Benny."""

    kind: Literal["shake"] = "shake"
    figure: Who
    status: str
    on: bool = True
    rounds: int | None = None
    turns_felt: tuple[TurnKey, ...] = ()
    ended: bool = False


@record
class Recovery(Numbered):
    """Who begins a turn Shaken, and in which way."""

    kind: Literal["recovery"] = "recovery"
    slot: str
    asked: tuple[tuple[Who, str], ...]


@record
class InitiativeRoll:
    who: Who
    faces: tuple[int, ...]
    result: int
    edges: tuple[str, ...] = ()


@record
class Initiative(Numbered):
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
class Phase(Numbered):
    kind: Literal["phase"] = "phase"
    fight: FightId
    slot: str
    round: int
    side: Side
    opening: bool = False
    """Only the heroes who won the roll act in it."""
    figures: tuple[Who, ...]


@record
class Hold(Numbered):
    kind: Literal["hold"] = "hold"
    figure: Who
    action: str
    when: str
    state: Literal["set", "triggered", "lost", "taken", "passed"] = "set"
    lost_by: Literal["", "turn", "unable", "given_up"] = ""
    enemy: Who | None = None
    enemy_at: Place | None = None
    """Where the enemy stood when it set the trigger off."""
    enemy_posture: Posture | None = None
    triggered_by: RulingId | None = None
    fired: bool = False
    """Triggered by the GM's word."""

    @property
    def is_live(self) -> bool:
        return self.state in ("set", "triggered") and not self.undone


@record
class Interrupt(Numbered):
    """An opposed roll. Its two trait rolls, and the held attack, name it as their cause."""

    kind: Literal["interrupt"] = "interrupt"
    figure: Who
    enemy: Who
    action: str
    first: tuple[Who, ...] = ()
    when: str = ""
    enemy_at: Place | None = None
    """Where the enemy stood when it set the trigger off. A holder who is first acts on it there."""
    enemy_posture: Posture | None = None
    enemy_turn: TurnKey | None = None
    put_back_from: Place | None = None

    @property
    def holder_is_in_time(self) -> bool:
        return any(who.id == self.figure.id for who in self.first)


@record
class Area(Numbered):
    kind: Literal["area"] = "area"
    scene: SceneId
    size: str
    origin: Square
    caster: Who | None = None
    squares: tuple[Square, ...]
    covered: tuple[Who, ...]
    sheltered: tuple[Reason, ...] = ()
    caught: tuple[Who, ...] = ()
