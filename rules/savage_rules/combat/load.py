"""Overload."""

import math

from savage_rules.house_rules import HouseRules
from savage_rules.sheet import Sheet

_BURDENED = ("agility", "strength")


def overload(sheet: Sheet, rules: HouseRules) -> int:
    """How many whole limits past its own the figure has begun to carry."""
    if not rules.load.enabled or sheet.load_limit <= 0:
        return 0
    return max(0, math.ceil(round(sheet.load / sheet.load_limit, 9)) - 1)


def load_penalty(sheet: Sheet, attribute: str, rules: HouseRules) -> int:
    return -overload(sheet, rules) if attribute in _BURDENED else 0
