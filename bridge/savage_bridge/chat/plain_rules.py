"""The rules in force, in plain words, for the console."""

from savage_rules.engine import settings
from savage_rules.engine.state import State
from savage_rules.engine.view import View
from savage_rules.house_rules import HouseRules


def topics(rules: HouseRules, language: str) -> list[settings.Topic]:
    view = View(State(), language, None)
    view.rules = rules
    return settings.topics(view)
