"""This module holds what the referee knows of a character sheet."""

from collections.abc import Mapping
from dataclasses import field

from savage_rules.modifiers import Modifiers
from savage_rules.record import record

ATTRIBUTES = ("agility", "smarts", "spirit", "strength", "vigor")
MAX_WOUND_PENALTY = 3
LONGEST_REACH = 5
WILD_CARD_BENNIES = 3


@record
class Trait:
    """A trait is an attribute or a skill, with its dice and its standing bonuses."""

    name: str = ""
    """This is the sheet's name for it, or empty for a well-known trait that cards name themselves."""
    sides: int
    wild_sides: int = 6
    past_d12: int = 0
    attribute: str = ""
    bonuses: Modifiers = ()


@record
class Weapon:
    """A weapon is an item of the sheet that can attack, or a power that stands for one."""

    id: str
    name: str
    melee: bool
    bands: tuple[int, ...] = ()
    """These are the upper ends of short, medium and long range."""
    ranged: bool = False
    skill: str = ""
    damage: str = ""
    bonus: int = 0
    damage_bonus: int = 0
    raise_die: int = 6
    ap: int = 0
    capacity: int = 0
    shells: int = 0
    group: str = ""
    reach: int = 0
    pump: bool = False
    in_hand: bool = True
    stored: bool = False
    natural: bool = False
    guessed: bool = False
    """The sheet gave no type, so it was taken from the skill, the damage and the range."""
    power: tuple[str, ...] = ()
    """A weapon that stands for a power has the power's name in each language."""


@record
class EdgeItem:
    """This ties an Edge's key to the item on the sheet that gives it."""

    id: str
    key: str
    name: str


@record
class Sheet:
    """A sheet holds a figure's numbers. Parry and Pace are as they would be standing and unhurt."""

    wild_card: bool = False
    parry: int = 2
    parry_skill: str = "fighting"
    """This skill stands for Fighting on this sheet."""
    pace: float = 6
    pace_lost_to_load: int = 0
    """The game system has already taken this off `pace`."""
    running_die: int = 6
    running_bonus: int = 0
    toughness: int = 5
    armor: int = 0
    scale: int = 0
    wounds: int = 0
    most_wounds: int = 0
    """It can carry this many, and one more takes it out."""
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
    damage_bonuses: Modifiers = ()
    ap_bonus: int = 0
    benny_bonus: int = 0
    benny_damage_bonus: int = 0
    specialities: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    edge_items: tuple[EdgeItem, ...] = ()
    power_points: int = 0
    power_pool: str = "general"
    arcane: str = ""
    madness: int = 0
    """This and `charisma` are the server's, laid over the sheet."""
    charisma: int = 0

    @property
    def wound_penalty(self) -> int:
        """Give what the wounds take off a roll, as a positive number."""
        return min(MAX_WOUND_PENALTY, max(0, self.wounds - self.wounds_ignored))

    def by_edge(self, edge: str, plain: int, improved: int) -> int:
        """Return what an Edge or its Improved form is worth. The referee asks `combat.edges` instead."""
        return improved if f"improved-{edge}" in self.edges else plain if edge in self.edges else 0

    def weapon(self, weapon_id: str | None) -> Weapon | None:
        """Find a weapon by its id."""
        return next((weapon for weapon in self.weapons if weapon.id == weapon_id), None)


def usual_most_wounds(wild_card: bool) -> int:
    """Return how many wounds a figure can carry when its sheet does not say."""
    return MAX_WOUND_PENALTY if wild_card else 0


def share_ignored(levels: int, wounds: int) -> tuple[int, int]:
    """Share the levels that may be ignored of either kind between wounds, which come first, and Fatigue."""
    of_wounds = min(wounds, levels)
    return of_wounds, levels - of_wounds
