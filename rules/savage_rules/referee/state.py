"""A table's state, and how events change it."""

from savage_rules.engine.state import State, advance, observe

__all__ = ["State", "advance", "observe"]
