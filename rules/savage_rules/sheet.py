"""What the referee knows of a character sheet."""

from collections.abc import Mapping
from dataclasses import field

from savage_rules.modifiers import Modifiers
from savage_rules.record import record

ATTRIBUTES = ("agility", "smarts", "spirit", "strength", "vigor")
MAX_WOUND_PENALTY = 3


@record
class Trait:
    name: str = ""
    """As on the sheet; empty for a well-known trait that cards name themselves."""
    sides: int
    wild_sides: int = 6
    attribute: str = ""
    bonuses: Modifiers = ()


@record
class Weapon:
    id: str
    name: str
    melee: bool
    bands: tuple[int, ...] = ()
    """Upper ends of short, medium and long range."""
    ranged: bool = False
    skill: str = ""
    damage: str = ""
    bonus: int = 0
    in_hand: bool = True
    stored: bool = False
    natural: bool = False
    guessed: bool = False
    """The sheet gave no type, so it was taken from the range."""


@record
class Sheet:
    """Parry and Pace are as they would be standing and unhurt: the rules apply posture and wounds."""

    wild_card: bool = False
    parry: int = 2
    pace: float = 6
    pace_lost_to_load: int = 0
    """What the game system has already taken off `pace`."""
    running_die: int = 6
    running_bonus: int = 0
    toughness: int = 5
    armor: int = 0
    scale: int = 0
    wounds: int = 0
    wounds_ignored: int = 0
    fatigue: int = 0
    bennies: int = 0
    load: float = 0
    load_limit: float = 0
    traits: Mapping[str, Trait] = field(default_factory=dict)
    edges: frozenset[str] = frozenset()
    weapons: tuple[Weapon, ...] = ()
    trait_bonuses: Modifiers = ()
    attack_bonuses: Modifiers = ()
    melee_bonuses: Modifiers = ()
    ranged_bonuses: Modifiers = ()

    @property
    def wound_penalty(self) -> int:
        return min(MAX_WOUND_PENALTY, max(0, self.wounds - self.wounds_ignored))

    def weapon(self, weapon_id: str | None) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.id == weapon_id), None)
