"""How each entry changes the ledger."""

from savage_rules.engine.evolve import evolve

__all__ = ["evolve"]
