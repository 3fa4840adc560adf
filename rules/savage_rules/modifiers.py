"""Modifiers to a roll, and how the referee's replace a roll's own so that nothing counts twice."""

from collections.abc import Collection, Iterable
from typing import Literal, get_args

from savage_rules.record import record

ModifierKey = Literal[
    "gang_up",
    "posture",
    "low_target",
    "range",
    "load",
    "madness",
    "speciality",
    "running",
    "multi_action",
    "wild_attack",
    "joker",
    "benny",
    "wounds",
    "fatigue",
    "distracted",
    "vulnerable",
    "scale",
    "unskilled",
    "cover",
    "illumination",
    "charisma",
    "exposure",
    "entertainer",
    "crew_roll",
    "poor_crew",
    "rarity",
    "weapon",
    "sheet",
    "other",
]
MODIFIER_KEYS: tuple[ModifierKey, ...] = get_args(ModifierKey)
RESULT_FIELDS = ("tn", "total", "outcome", "level")
"""What can be overridden on a roll besides its modifiers."""
RollKind = Literal["attack", "damage", "recovery", "trait"]
"""A recovery is a roll to shake off Shaken, and "trait" is any trait roll that is of no other kind."""


@record
class Modifier:
    key: str
    """One of MODIFIER_KEYS, or the key of a GM's own."""
    value: int
    label: str = ""
    """Its name on the sheet or in the roll, where the key alone would not tell."""
    carried: bool = False
    """Numbered from the roller's last turn."""
    names: tuple[str, ...] = ()
    """Those of a GM's own, in each language."""


Modifiers = tuple[Modifier, ...]


def named(**values: int) -> Modifiers:
    """Modifiers by key, zeros left out."""
    if not any(values.values()):
        return ()
    return tuple(Modifier(key=key, value=values[key]) for key in MODIFIER_KEYS if values.get(key))


def total_of(modifiers: Iterable[Modifier], key: str | None = None) -> int:
    return sum(modifier.value for modifier in modifiers if key in (None, modifier.key))


def by_key(modifiers: Modifiers) -> dict[str, int]:
    """The sum under each key, zeros left out."""
    sums: dict[str, int] = {}
    for modifier in modifiers:
        sums[modifier.key] = sums.get(modifier.key, 0) + modifier.value
    return {key: value for key, value in sums.items() if value}


def without(modifiers: Iterable[Modifier], keys: Collection[str]) -> Modifiers:
    return tuple(modifier for modifier in modifiers if modifier.key not in keys)


def with_owed(modifiers: Modifiers, owed: Modifiers) -> Modifiers:
    """Add what the turn owes where the roll lacks it, or holds a milder penalty."""
    for debt in owed:
        held = total_of(modifiers, debt.key)
        if not held or debt.value < held < 0:
            modifiers = (*without(modifiers, [debt.key]), debt)
    return modifiers


def taken_out(brought: Modifiers, final: Modifiers) -> Modifiers:
    """Those of a roll's own modifiers whose sum the referee changed."""
    was, now = by_key(brought), by_key(final)
    return tuple(m for m in brought if was.get(m.key) != now.get(m.key))
