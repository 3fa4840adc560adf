"""The referee's own half of the state, and its bookkeeping entries."""

from savage_rules.engine.ledger import (
    Done,
    FightOver,
    Ledger,
    Leg,
    MoveHistory,
    Order,
    Paused,
    RulesChosen,
    StartedFight,
    WarnedOnce,
)

__all__ = [
    "Done",
    "FightOver",
    "Ledger",
    "Leg",
    "MoveHistory",
    "Order",
    "Paused",
    "RulesChosen",
    "StartedFight",
    "WarnedOnce",
]
