"""This module turns the Foundry module's messages into the referee's events."""

from typing import assert_never

from savage_bridge.foundry import messages
from savage_bridge.foundry.board_changes import character_events, scene_events, token_events, wall_events
from savage_bridge.foundry.bounds import Unreadable
from savage_bridge.foundry.combats import combat_events
from savage_bridge.foundry.roll_modules.events import module_roll_events
from savage_bridge.foundry.roll_modules.message import ModuleRollMessage
from savage_bridge.foundry.rolls import roll_event
from savage_bridge.foundry.scenes import place_of
from savage_rules.board import Scene
from savage_rules.engine import events
from savage_rules.engine.state import State
from savage_rules.figure import Figure
from savage_rules.record import replace

# Editing a token's position, or cutting and pasting it, is not the figure walking.
_PLACING_METHODS = ("config", "paste")
_FORCED_ACTIONS = ("forced", "push", "pull", "knockback", "fall")


def events_of(message: messages.Observation | ModuleRollMessage, state: State) -> list[events.Event]:
    """Translate a message into events. There are none if it tells the board what it already holds."""
    board = state.board
    match message:
        case messages.SceneMessage():
            return scene_events(message, board)
        case messages.TokensMessage():
            return token_events(message, board)
        case messages.CharactersMessage():
            return character_events(message, board)
        case messages.SceneDeletedMessage():
            return [events.SceneGone(scene=message.id)]
        case messages.TokenDeletedMessage():
            return [events.FigureGone(figure=message.uuid)]
        case messages.WallsMessage():
            return wall_events(message, board)
        case messages.CombatsMessage():
            return combat_events(message, state)
        case messages.MoveMessage():
            return _move(message, state)
        case messages.RollMessage():
            return [event] if (event := roll_event(message, state)) else []
        case ModuleRollMessage():
            return module_roll_events(message, state)
        case messages.DamageTakenMessage(user=user):
            hurt = state.figure(message.token)
            return (
                [events.DamageTaken(figure=hurt.id, total=message.total)]
                if hurt and (user.gm or user.id in hurt.owners)
                else []
            )
        case messages.PairedMessage():
            return [events.Paired(scene=message.scene)]
        case _:
            assert_never(message)


def _move(message: messages.MoveMessage, state: State) -> list[events.Event]:
    figure = state.board.figures.get(message.token)
    if not figure:
        return []
    scene = state.board.scenes[figure.scene]
    path = [waypoint for waypoint in message.path if isinstance(waypoint, messages.Waypoint)]
    if len(path) < len(message.path):
        return _odd_move(figure, message.path[-1], scene)
    origin, *places = (place_of(waypoint, scene) for waypoint in path)
    if message.method == "undo":
        return [events.MoveUndone(figure=figure.id, origin=origin, to=places[-1])]
    resized = (origin.width, origin.length) != (places[-1].width, places[-1].length)
    steps = list[events.Step]()
    for waypoint, place in zip(path[1:], places, strict=True):
        if place != (steps[-1].to if steps else origin):
            placed = waypoint.teleport or message.method in _PLACING_METHODS
            how: events.How = (
                "forced" if waypoint.action in _FORCED_ACTIONS else "teleport" if placed else "walk"
            )
            steps.append(events.Step(to=place, how=how))
    if steps and not resized:
        return [events.Moved(figure=figure.id, origin=origin, steps=tuple(steps))]
    moved = replace(figure, place=places[-1])
    return [events.FiguresSeen(figures=(moved,), echo=True)] if moved != figure else []


def _odd_move(figure: Figure, end: messages.Waypoint | Unreadable, scene: Scene) -> list[events.Event]:
    """Follow the token without a ruling, or leave it out if even its last place cannot be read."""
    if isinstance(end, Unreadable):
        return [events.FigureGone(figure=figure.id), events.Trouble(what="token", subject=figure.name)]
    moved = replace(figure, place=place_of(end, scene))
    return [events.FiguresSeen(figures=(moved,), echo=True), events.Trouble(what="move", subject=figure.name)]
