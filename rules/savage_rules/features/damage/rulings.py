"""The ruling on a hit's damage."""

from typing import Literal

from savage_rules.engine.ruling import Attempt, Ruling, RulingId
from savage_rules.figure import Who
from savage_rules.modifiers import Modifiers
from savage_rules.record import record


@record
class Damage(Ruling):
    """The damage of one die of an attack, which is its cause. A damage roll with no attack has no cause."""

    kind: Literal["damage"] = "damage"
    by: Who
    on: Who
    weapon: str
    power: tuple[str, ...] = ()
    shot: int
    """Which of the attack's results it belongs to."""
    tries: tuple[Attempt, ...]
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
    def rests_on(self) -> RulingId | None:
        return self.shaken_by

    @property
    def stands(self) -> bool:
        return self.hit and not self.undone

    @property
    def lacks_raise_die(self) -> bool:
        return self.raised and self.tries[self.kept_try].raise_die is None
