"""Skill Specialization."""

from savage_rules.house_rules import HouseRules
from savage_rules.sheet import Sheet, Weapon


def speciality_penalty(sheet: Sheet, skill: str, weapon: Weapon | None, rules: HouseRules) -> int:
    """With no specialities or no weapon group on record there is none. "Sword" is among "swords"."""
    known = {group.removesuffix("s") for group in sheet.specialities.get(skill, ())}
    if not (rules.speciality.enabled and known and weapon and weapon.group):
        return 0
    return 0 if weapon.group.removesuffix("s") in known else rules.speciality.penalty
