"""Rulings on rolls."""

from typing import Literal

from savage_rules.combat.attack import Defence, Flag
from savage_rules.combat.gang_up import GangUp
from savage_rules.combat.weapons import Arms
from savage_rules.dice import Throw
from savage_rules.figure import Posture, Who
from savage_rules.grid.place import Place
from savage_rules.modifiers import Modifiers
from savage_rules.record import record
from savage_rules.referee.events import Rolled
from savage_rules.referee.rulings.base import Numbered, RulingId, Try, TurnKey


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
    tries: tuple[Try, ...]
    last_turn: TurnKey | None = None
    """The roller's: a reroll from a later turn is of some other roll."""
    is_action: bool
    weighed: Modifiers
    replaced: Modifiers = ()
    """What the roll held, where the referee put something else."""
    defence: Defence
    flags: tuple[Flag, ...] = ()
    kept_try: int = 0
    modifiers: Modifiers = ()
    tn: int = 0
    total: int = 0
    outcome: str = ""
    results: tuple[tuple[int, str], ...] = ()
    """Each kept die's total and outcome, best first."""
    source: str = ""
    certain: bool = True
    within: str = ""
    """The kind of its cause, where it is shown on that one's card."""

    @property
    def throw(self) -> Throw:
        return self.tries[self.kept_try].throw

    @property
    def by_referee(self) -> bool:
        return self.tries[0].by_referee


@record
class Attack(Roll):
    kind: Literal["attack"] = "attack"
    on: Who
    arms: Arms
    melee: bool
    free: bool = False
    held: RulingId | None = None
    """The opposed roll, if this is the action that was held."""
    own_damage: bool = False
    distance: float | None
    gang_up: GangUp | None


@record
class TraitRoll(Roll):
    kind: Literal["trait"] = "trait"
    purpose: Literal["", "soak", "shaken", "magic_shaken", "interrupt", "entertain", "market", "cast"] = ""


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
    rolled: bool = True
    source: str = ""
    modifiers: Modifiers = ()


@record
class Damage(Numbered):
    """The damage of one die of an attack, which is its cause. A damage roll with no attack has no cause."""

    kind: Literal["damage"] = "damage"
    by: Who
    on: Who
    weapon: str
    power: tuple[str, ...] = ()
    shot: int
    """Which of the attack's results it belongs to."""
    tries: tuple[Try, ...]
    weighed: Modifiers
    raise_sides: int = 6
    hit: bool = True
    raised: bool = False
    weapon_ap: int
    armor: int
    sheet_toughness: int
    was_shaken: bool
    wounds_before: int
    soak: int | None = None
    """How many wounds a Soak roll could remove, if one stands."""
    overrides_before_soak: int = 0
    applied: bool = False
    applied_order: int = 0
    shaken_by: RulingId | None = None
    """The earlier hit that `was_shaken` rests on."""
    applied_elsewhere: bool = False
    total_elsewhere: int | None = None
    """The damage that the game system applied, if it said, and ours was not applied before."""
    shaken_meanwhile: bool = False
    """The target's icon went on while this waited, perhaps because the game system was applying this."""
    kept_try: int = 0
    modifiers: Modifiers = ()
    total: int = 0
    ap: int = 0
    toughness: int = 0
    shaken: bool = False
    dealt: int = 0
    """Wounds before Soak."""
    wounds: int = 0

    @property
    def stands(self) -> bool:
        return self.hit and not self.undone

    @property
    def lacks_raise_die(self) -> bool:
        return self.raised and self.tries[self.kept_try].raise_die is None
