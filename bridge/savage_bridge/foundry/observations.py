"""From the module's messages to the referee's events."""

from collections.abc import Iterable
from typing import assert_never

from savage_bridge.foundry import messages
from savage_bridge.foundry.combats import combat_events
from savage_bridge.foundry.roll_modules.events import module_roll_events
from savage_bridge.foundry.roll_modules.message import ModuleRollMessage
from savage_bridge.foundry.rolls import roll_event
from savage_bridge.foundry.scenes import character_of, figure_of, place_of, scene_of, wall_of
from savage_rules.board import Scene
from savage_rules.figure import Figure
from savage_rules.record import replace
from savage_rules.referee import events
from savage_rules.referee.state import State

# Editing a token's position, or cutting and pasting it, is not the figure walking.
_PLACING_METHODS = ("config", "paste")
_FORCED_ACTIONS = ("forced", "push", "pull", "knockback", "fall")


def events_of(message: messages.Observation | ModuleRollMessage, state: State) -> list[events.Event]:
    """Nothing, where a message tells the board what it already holds."""
    board = state.board
    match message:
        case messages.SceneMessage():
            scene = scene_of(message)
            figures, troubles = _figures((token, scene) for token in message.tokens)
            known = {figure for figure in board.figures if board.figures[figure].scene == scene.id}
            same = board.scenes.get(scene.id) == scene and known == {figure.id for figure in figures}
            if same and all(board.figures[figure.id] == figure for figure in figures):
                return []
            return [events.SceneSeen(scene=scene, figures=figures), *troubles]
        case messages.TokensMessage():
            figures, troubles = _figures(
                (t, board.scenes[t.scene]) for t in message.tokens if t.scene in board.scenes
            )
            changed = tuple(figure for figure in figures if board.figures.get(figure.id) != figure)
            return [events.FiguresSeen(figures=changed, echo=message.echo), *troubles] if changed else []
        case messages.CharactersMessage():
            return _characters(message, state)
        case messages.SceneDeletedMessage():
            return [events.SceneGone(scene=message.id)]
        case messages.TokenDeletedMessage():
            return [events.FigureGone(figure=message.uuid)]
        case messages.WallsMessage():
            walls = {**{wall.id: wall_of(wall) for wall in message.changed}, **dict.fromkeys(message.deleted)}
            return [events.WallsSeen(scene=message.scene, walls=walls)]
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


def _figures(
    tokens: Iterable[tuple[messages.TokenData, Scene]],
) -> tuple[tuple[Figure, ...], list[events.Event]]:
    read = [figure_of(token, scene) for token, scene in tokens]
    troubles: list[events.Event] = [
        events.Trouble(what="sheet", subject=f.name) for f, unread in read if unread
    ]
    return tuple(figure for figure, _ in read), troubles


def _characters(message: messages.CharactersMessage, state: State) -> list[events.Event]:
    read, known = [(data.name, character_of(data)) for data in message.characters], state.board.characters
    figures = {figure.id: figure for _, figure in read if figure}
    if (figures if message.whole else {**known, **figures}) == known:
        return []
    seen = events.CharactersSeen(figures=tuple(figures.values()), whole=message.whole, echo=message.echo)
    return [seen, *(events.Trouble(what="sheet", subject=name) for name, figure in read if not figure)]


def _move(message: messages.MoveMessage, state: State) -> list[events.Event]:
    figure = state.board.figures.get(message.token)
    if not figure:
        return []
    scene = state.board.scenes[figure.scene]
    origin, *places = (place_of(waypoint, scene) for waypoint in message.path)
    if message.method == "undo":
        return [events.MoveUndone(figure=figure.id, origin=origin, to=places[-1])]
    resized = (origin.width, origin.length) != (places[-1].width, places[-1].length)
    steps = list[events.Step]()
    for waypoint, place in zip(message.path[1:], places, strict=True):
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
