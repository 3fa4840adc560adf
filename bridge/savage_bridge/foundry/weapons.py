"""This module reads an actor's weapons, and guesses the type of each one that has none."""

import re
from collections.abc import Sequence

from savage_bridge.foundry.labels import whole_number
from savage_bridge.foundry.swade import Item
from savage_rules.combat.weapons import off_hand_penalty
from savage_rules.language.labels import label_pattern
from savage_rules.language.names import fold, trait_key
from savage_rules.language.vocabulary import sign_pattern
from savage_rules.sheet import Weapon

NATURAL = label_pattern("sheets", "natural_weapon", within=r"\b{}\b")

_STORED, _CARRIED, _OFF_HAND = 0, 1, 2
_MELEE, _RANGED = 0, 1
_BARE_HANDS = label_pattern("sheets", "bare_hands", within="^{}")
_STRENGTH = re.compile(rf"\b({sign_pattern('strength')})\b", re.IGNORECASE)


def weapons_of(items: Sequence[Item], parry_skill: str, ambidextrous: bool) -> tuple[Weapon, ...]:
    """Read the weapons among an actor's items. `parry_skill` is the skill that stands for Fighting."""
    swids = {item.name: item.system.swid for item in reversed(items) if item.type == "skill"}

    def skill_of(weapon: Item) -> str:
        name = weapon.system.actions.trait
        return trait_key(name, swids.get(name, ""))

    return tuple(
        _weapon(item, skill_of(item), parry_skill, ambidextrous) for item in items if item.type == "weapon"
    )


def is_called(item: Item, pattern: re.Pattern[str]) -> bool:
    """Say whether the pattern is in the item's swid or in its name."""
    return bool(pattern.search(item.system.swid) or pattern.search(fold(item.name)))


def _weapon(item: Item, skill: str, parry_skill: str, ambidextrous: bool) -> Weapon:
    system = item.system
    bands = _bands(str(system.range))
    if system.range_type is not None:
        melee, ranged = system.range_type != _RANGED, system.range_type != _MELEE
    elif skill == "shooting":
        melee, ranged = False, True
    else:
        melee = skill in ("fighting", parry_skill) or bool(_STRENGTH.search(system.damage))
        ranged = bool(bands)
    off_hand = off_hand_penalty(ambidextrous=ambidextrous) if system.equip_status == _OFF_HAND else 0
    return Weapon(
        id=item.id,
        name=item.name,
        melee=melee,
        ranged=ranged,
        bands=bands,
        skill=skill,
        damage=system.damage,
        damage_bonus=whole_number(system.actions.dmg_mod) or 0,
        raise_die=system.bonus_damage_die,
        ap=system.ap,
        capacity=system.shots,
        shells=system.current_shots,
        bonus=(whole_number(system.actions.trait_mod) or 0) + system.trademark + off_hand,
        # Sheets often list an "Unarmed Attack" among their weapons, which fills no hand.
        in_hand=system.equip_status > _CARRIED and not is_called(item, _BARE_HANDS),
        stored=system.equip_status == _STORED,
        natural=melee and not ranged and is_called(item, NATURAL),
        guessed=system.range_type is None,
    )


def _bands(text: str) -> tuple[int, ...]:
    if not re.search(r"\d\s*/\s*\d", text):
        return ()
    return tuple(int(band) for band in re.findall(r"\d{1,5}", text)[:3])
