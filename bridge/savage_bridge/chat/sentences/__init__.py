"""The texts of refusals that templates draw."""

from savage_rules.engine import registry
from savage_rules.presets.wording import MISTAKES as MISTAKES, mistake_text as mistake_text

NOTICES = registry.NOTICES
REFUSALS = {key: str(text) for key, text in registry.REFUSALS.items()}
