"""This module reads SWADE Tools' rolls. They only get advice, since its card moves the target number."""

from savage_bridge.foundry.roll_modules.advice import ATTRIBUTE_CARDS, advice_on
from savage_bridge.foundry.roll_modules.message import ModuleRollMessage
from savage_rules.engine.events import Rolled
from savage_rules.engine.state import State
from savage_rules.features.attacks.rulings import Untargeted
from savage_rules.figure import Figure

_LEFT_TO_THE_MODULE = ("damage", "soak", "unshaken", "unstunned")


def read(message: ModuleRollMessage, roller: Figure, state: State) -> Rolled | None:
    # Advice does not depend on the dice, so a reroll has nothing to add.
    if message.kind not in ("skill", *ATTRIBUTE_CARDS) or message.attempt:
        return None
    roll = advice_on(message, roller)
    return None if not roll or (message.late and not _awaits_target(roll, state)) else roll


def fault_in(message: ModuleRollMessage) -> str | None:
    """Say which field keeps a card from being read, if any does."""
    if message.kind not in ("skill", *ATTRIBUTE_CARDS, *_LEFT_TO_THE_MODULE):
        return "rolltype"
    return "skill" if message.kind == "skill" and not message.trait and not message.item else None


def _awaits_target(roll: Rolled, state: State) -> bool:
    return any(
        isinstance(ruling, Untargeted) and ruling.roll.source == roll.source
        for ruling in state.ledger.latest_first()
    )
