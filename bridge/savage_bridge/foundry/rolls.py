"""The system's rolls in chat, as events."""

from savage_bridge.foundry.labels import classify, in_force, whole_number
from savage_bridge.foundry.messages import RollMessage
from savage_bridge.names import trait_key
from savage_rules.dice import Die, Throw
from savage_rules.figure import Figure
from savage_rules.modifiers import Modifiers, total_of
from savage_rules.referee import events
from savage_rules.referee.audience import Audience
from savage_rules.referee.state import State

_UNSKILLED = "unskilled-attempt"


def roll_event(message: RollMessage, state: State) -> events.Event | None:
    roller, tag = _roller(message, state), message.tag
    if not roller or not (message.user.gm or message.user.id in roller.owners):
        return None
    dice = [(Die(sides=die.sides, faces=tuple(die.faces)), die.wild) for die in message.dice]
    throw = Throw(
        dice=tuple(die for die, wild in dice if not wild), wild=next((d for d, wild in dice if wild), None)
    )
    if not throw.dice:
        return events.Trouble(what="roll", subject=roller.name)
    modifiers, audience = _modifiers(message, throw), _audience(message)
    if message.kind == "running":
        return events.RunRolled(figure=roller.id, die=throw.dice[0], audience=audience)
    if not tag and not message.targets:
        # Some macro's roll: only one made at a target might have been an attack.
        return None
    return events.Rolled(
        figure=roller.id,
        trait=None if not tag or (tag.weapon and tag.swid == _UNSKILLED) else trait_key(tag.name, tag.swid),
        weapon=tag.weapon if tag else None,
        certain=tag is not None,
        target=next((target for target in message.targets if target != roller.id), None),
        throw=throw,
        modifiers=modifiers,
        reroll=message.reroll,
        audience=audience,
    )


def _roller(message: RollMessage, state: State) -> Figure | None:
    """The speaker's token may be missing, or the wrong one of several linked to the actor."""
    if tagged := state.figure((message.tag and message.tag.token) or ""):
        return tagged
    target = state.figure(next(iter(message.targets), ""))
    tokens = [figure for figure in state.figures_on(None) if figure.character == message.actor]
    return max(
        tokens,
        key=lambda figure: (
            target is not None and figure.scene == target.scene,
            state.ledger.turn_of(figure.id) is not None,
            figure.id == message.token,
        ),
        default=None,
    )


def _modifiers(message: RollMessage, throw: Throw) -> Modifiers:
    """Whatever of the total the dice and the plain numbers do not explain is kept too."""
    raw_keys = message.tag.labels if message.tag else None
    numbers = in_force(message.modifiers, "other", raw_keys)
    rest = round(message.total) - sum(die.total for die in throw.kept) - total_of(numbers)
    rolled = [
        m.label for m in message.modifiers if not m.ignore and m.value and whole_number(m.value) is None
    ]
    return (*numbers, classify(", ".join(rolled), rest, "other", raw_keys)) if rest else numbers


def _audience(message: RollMessage) -> Audience | None:
    if not message.whisper and not message.blind:
        return None
    to_gms = message.to_every_gm or not message.whisper
    listeners = [*message.whisper, *([] if message.blind else [message.user])]
    return Audience(
        gm=to_gms, users=tuple(sorted({user.id for user in listeners if not (to_gms and user.gm)}))
    )
