"""An event in; entries, effects and the next state out."""

from savage_rules.engine.decide import Decision, decide

__all__ = ["Decision", "decide"]
