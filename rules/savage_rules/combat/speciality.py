"""Skill Specialization makes a weapon outside a figure's specialities harder to use."""

from savage_rules.house_rules import HouseRules
from savage_rules.sheet import Sheet, Weapon


def speciality_penalty(sheet: Sheet, skill: str, weapon: Weapon | None, rules: HouseRules) -> int:
    """Return the penalty, which needs specialities and a weapon group on record. "Sword" is in "swords"."""
    known = {group.removesuffix("s") for group in sheet.specialities.get(skill, ())}
    if not (rules.speciality.enabled and known and weapon and weapon.group):
        return 0
    return 0 if weapon.group.removesuffix("s") in known else rules.speciality.penalty
