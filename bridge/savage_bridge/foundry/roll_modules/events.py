"""From a roll module's message to the referee's events."""

from savage_bridge.foundry.roll_modules import better_rolls, swade_tools
from savage_bridge.foundry.roll_modules.message import ModuleRollMessage
from savage_bridge.foundry.rolls import roller_of
from savage_rules.referee.events import Event
from savage_rules.referee.state import State

_READERS = {"betterrolls-swade2": better_rolls.read, "swade-tools": swade_tools.read}


def module_roll_events(message: ModuleRollMessage, state: State) -> list[Event]:
    # Another token of the same actor must not stand in for one that has gone.
    roller = (
        state.figure(message.token)
        if message.token
        else roller_of(state, message.actor, message.speaker, message.targets)
    )
    if not roller or not (message.user.gm or message.user.id in roller.owners):
        return []
    return [roll] if (roll := _READERS[message.module](message, roller, state)) else []
