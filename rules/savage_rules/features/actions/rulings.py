"""The ruling that notes a turn's actions."""

from typing import Literal

from savage_rules.engine.ruling import Ruling
from savage_rules.figure import Who
from savage_rules.modifiers import Modifiers
from savage_rules.record import record


@record
class Action(Ruling):
    """A turn's actions declared, or one taken by a roll that the referee does not judge."""

    kind: Literal["action"] = "action"
    figure: Who
    declared: int | None = None
    rolled: bool = True
    source: str = ""
    modifiers: Modifiers = ()
