"""This module turns a roll module's message into the referee's events."""

from savage_bridge.foundry.roll_modules import better_rolls, swade_tools
from savage_bridge.foundry.roll_modules.message import ModuleRollMessage
from savage_bridge.foundry.rolls import roller_of
from savage_rules.engine.events import Event, Trouble
from savage_rules.engine.state import State

_READERS = {"betterrolls-swade2": better_rolls.read, "swade-tools": swade_tools.read}
_CHECKS = {"betterrolls-swade2": better_rolls.fault_in, "swade-tools": swade_tools.fault_in}


def module_roll_events(message: ModuleRollMessage, state: State) -> list[Event]:
    """Translate as much of the card as can be read, and have the GM told if that is not all of it."""
    troubles = [Trouble(what="module_roll", subject=message.title)] if fault_in(message) else []
    return [*_rolls(message, state), *troubles]


def fault_in(message: ModuleRollMessage) -> str | None:
    """Say which field keeps a card from being read, if any does."""
    return message.missing[:100] or _CHECKS[message.module](message)


def _rolls(message: ModuleRollMessage, state: State) -> list[Event]:
    # Another token of the same actor must not stand in for one that has gone.
    roller = (
        state.figure(message.token)
        if message.token
        else roller_of(state, message.actor, message.speaker, message.targets)
    )
    if not roller or not (message.user.gm or message.user.id in roller.owners):
        return []
    return [roll] if (roll := _READERS[message.module](message, roller, state)) else []
