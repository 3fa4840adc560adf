"""The Glow and glowmadness."""

from bisect import bisect_right
from typing import Literal

from savage_rules.campaign.books import CharacterState
from savage_rules.campaign.settings import GlowRules, Level
from savage_rules.record import replace
from savage_rules.sheet import Sheet

Occasion = Literal["day", "voyage", "rest"]

_SANE = Level()


def level_of(madness: int, rules: GlowRules) -> Level:
    return rules.levels.get(str(min(madness, len(rules.levels))), _SANE) if rules.enabled else _SANE


def exposure_modifier(hours: float, rules: GlowRules) -> int:
    return rules.modifiers[bisect_right(rules.hours, hours) - 1]


def madness_penalty(madness: int, trait: str, attribute: str, rules: GlowRules) -> int:
    """Give what madness takes off a roll. A skill that takes Charisma suffers its loss too."""
    level = level_of(madness, rules)
    return level.penalty * (attribute in level.attributes) + level.charisma * (trait in rules.charisma_skills)


def rolls_due(sailed: int, days: int, rules: GlowRules) -> int:
    return (sailed + days) // rules.voyage_days - sailed // rules.voyage_days


def days_to_roll(sailed: int, rules: GlowRules) -> int:
    return rules.voyage_days - sailed % rules.voyage_days


def entertainment(successes: int, rules: GlowRules, *, own: bool) -> int:
    bonus = successes * rules.entertainer_bonus
    return int(bonus * rules.entertainer_share) if own else bonus


def levels_gained(occasion: Occasion, successes: int) -> int:
    """Count the levels that a roll adds or sheds, before the limits that `after_roll` sets."""
    if occasion == "rest":
        return -successes
    if not successes:
        return 1
    return -1 if occasion == "day" and successes > 1 else 0


def after_roll(mind: CharacterState, occasion: Occasion, gained: int, last_level: int) -> CharacterState:
    """Apply a roll's levels. The last level is for good, and a rest sheds only what the voyage brought."""
    if mind.madness >= last_level:
        return mind
    least = mind.madness - mind.from_voyage if occasion == "rest" else 0
    return with_level(mind, max(least, mind.madness + gained), occasion)


def with_level(mind: CharacterState, level: int, occasion: Occasion = "day") -> CharacterState:
    return mind.at_level(level, of_the_voyage=occasion != "day")


def suspended_edges(mind: CharacterState, rules: GlowRules) -> frozenset[str]:
    level = level_of(mind.madness, rules)
    return frozenset(mind.advances if level.loses_advances else ()).difference(level.gains)


def with_mind(sheet: Sheet, mind: CharacterState, rules: GlowRules) -> Sheet:
    sheet = replace(sheet, arcane=mind.arcane) if mind.arcane else sheet
    if not rules.enabled:
        return sheet
    edges = (sheet.edges - suspended_edges(mind, rules)).union(level_of(mind.madness, rules).gains)
    return replace(sheet, madness=mind.madness, charisma=mind.charisma, edges=edges)
