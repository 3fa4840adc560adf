"""What the referee may ask the tabletop to change."""

from savage_rules.engine.effects import (
    AskForSquare,
    ChangeCounter,
    Highlight,
    PutToken,
    SetInitiative,
    SetStatuses,
    ShowMadness,
    StepTracker,
    show_posture,
)

__all__ = [
    "AskForSquare",
    "ChangeCounter",
    "Highlight",
    "PutToken",
    "SetInitiative",
    "SetStatuses",
    "ShowMadness",
    "StepTracker",
    "show_posture",
]
