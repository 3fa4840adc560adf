"""A table's state, and the two ways in which it changes: `observe` and `evolve`."""

from collections.abc import Iterable, Mapping
from dataclasses import field, replace
from typing import TypeVar

from savage_rules.board import Board
from savage_rules.figure import Figure, FigureId, SceneId
from savage_rules.grid.grids import Grid, SquareGrid
from savage_rules.grid.place import Place
from savage_rules.house_rules import HouseRules
from savage_rules.presets import resolve
from savage_rules.record import record
from savage_rules.referee import events
from savage_rules.referee.ledger import (
    KEPT_RULINGS,
    Bout,
    BoutOver,
    Done,
    Entry,
    Ledger,
    Paused,
    RulesChosen,
    Told,
    Trail,
)
from savage_rules.referee.rulings import FreeAttack, Kept, Numbered, Reversal, SideChange

V = TypeVar("V")

_LONGEST_TRAIL = 40
_MOST_TRAILS = 50


@record
class State:
    board: Board = field(default_factory=Board)
    ledger: Ledger = field(default_factory=Ledger)

    @property
    def rules(self) -> HouseRules:
        return resolve(self.ledger.rules.preset, self.ledger.rules.changes)

    def figure(self, figure_id: FigureId) -> Figure | None:
        """The figure, on the side that the GM gave it."""
        figure = self.board.figures.get(figure_id)
        side = self.ledger.sides.get(figure_id)
        return replace(figure, side=side) if figure and side else figure

    def figures_on(self, scene: SceneId | None) -> list[Figure]:
        """Those with a sheet, on one scene or on all."""
        sides = self.ledger.sides
        return [
            replace(figure, side=sides[figure.id]) if figure.id in sides else figure
            for figure in self.board.figures.values()
            if figure.has_sheet and (scene is None or figure.scene == scene)
        ]

    def grid(self, scene_id: SceneId) -> Grid | None:
        scene = self.board.scenes.get(scene_id)
        if not scene or not scene.square:
            return None
        rule = self.rules.grid.diagonals
        return SquareGrid(diagonals=scene.diagonals if rule == "scene" else rule, walls=scene.walls)

    def open_offers(self) -> list[FreeAttack]:
        offers = (self.ledger.rulings.get(key) for key in self.ledger.open_offers)
        return [offer for offer in offers if isinstance(offer, FreeAttack)]


def advance(state: State, event: events.Event, entries: Iterable[Entry]) -> State:
    """The state after a stored event. Nothing is judged again."""
    ledger = state.ledger
    for entry in entries:
        ledger = evolve(ledger, entry)
    return State(board=observe(state.board, event), ledger=ledger)


def observe(board: Board, event: events.Event) -> Board:
    match event:
        case events.SceneSeen(scene=scene, figures=figures):
            return replace(
                board,
                scenes={**board.scenes, scene.id: scene},
                figures=_elsewhere(board, scene.id) | {figure.id: figure for figure in figures},
            )
        case events.SceneGone(scene=scene_id):
            return replace(
                board, scenes=_without(board.scenes, scene_id), figures=_elsewhere(board, scene_id)
            )
        case events.WallsSeen(scene=scene_id, walls=walls) if scene_id in board.scenes:
            scene = board.scenes[scene_id]
            scene = replace(scene, walls=scene.walls.changed(walls))
            return replace(board, scenes={**board.scenes, scene_id: scene})
        case events.FiguresSeen(figures=figures):
            return replace(board, figures={**board.figures, **{figure.id: figure for figure in figures}})
        case events.FigureGone(figure=figure_id):
            return replace(board, figures=_without(board.figures, figure_id))
        case events.FightsSeen(fights=fights):
            return replace(board, fights=fights)
        case events.Moved(figure=figure_id, steps=steps) if steps:
            return _placed(board, figure_id, steps[-1].to)
        case events.MoveUndone(figure=figure_id, to=place):
            return _placed(board, figure_id, place)
        case _:
            return board


def evolve(ledger: Ledger, entry: Entry) -> Ledger:
    match entry:
        case Numbered():
            return _keep(ledger, entry)
        case Bout():
            return replace(
                ledger,
                bouts={**ledger.bouts, entry.fight: entry},
                bout_count=max(ledger.bout_count, entry.serial),
                last_turn={**ledger.last_turn, **entry.acting},
            )
        case BoutOver(fight=fight):
            turns = {
                figure: turn for figure, turn in ledger.last_turn.items() if not turn.startswith(f"{fight}/")
            }
            return replace(ledger, bouts=_without(ledger.bouts, fight), last_turn=turns)
        case Trail(figure=figure, leg=leg):
            legs = ledger.trails.get(figure, ())
            legs = (*legs[1 - _LONGEST_TRAIL :], leg) if leg else legs[: len(legs) - entry.taken_back]
            others = list(_without(ledger.trails, figure).items())[-_MOST_TRAILS:]
            return replace(ledger, trails=dict([*others, (figure, legs)]))
        case Done(act=act):
            return replace(ledger, done=(*ledger.done[-KEPT_RULINGS:], act), undone=())
        case Reversal(act=act, redo=True):
            return replace(ledger, done=(*ledger.done, act), undone=ledger.undone[:-1])
        case Reversal(act=act):
            last = max((index for index, done in enumerate(ledger.done) if done == act), default=None)
            done = tuple(done for index, done in enumerate(ledger.done) if index != last)
            return replace(ledger, done=done, undone=(*ledger.undone[-KEPT_RULINGS:], entry))
        case Told(keys=keys, forget=forget):
            return replace(ledger, told=ledger.told.difference(keys) if forget else ledger.told.union(keys))
        case Paused(paused=paused):
            return replace(ledger, paused=paused)
        case RulesChosen():
            return replace(ledger, rules=entry)
        case _:
            return ledger


def _keep(ledger: Ledger, ruling: Kept) -> Ledger:
    is_new = ruling.id not in ledger.rulings
    rulings, turns = {**ledger.rulings, ruling.id: ruling}, ledger.turns
    if is_new and ruling.turn:
        turns = {**turns, ruling.turn: (*turns.get(ruling.turn, ()), ruling.id)}
    if len(rulings) > KEPT_RULINGS:
        oldest = rulings.pop(next(iter(rulings)))
        if oldest.turn and turns.get(oldest.turn, ())[-1:] == (oldest.id,):
            turns = _without(turns, oldest.turn)
    offers = {*ledger.open_offers, ruling.id} if isinstance(ruling, FreeAttack) else set()
    open_offers = ledger.open_offers
    if offers:
        open_offers = tuple(
            k for k, r in rulings.items() if k in offers and isinstance(r, FreeAttack) and r.is_open
        )
    sides = ledger.sides
    if isinstance(ruling, SideChange):
        changes = [
            r for r in rulings.values() if isinstance(r, SideChange) and r.figure.id == ruling.figure.id
        ]
        side = next((change.side for change in reversed(changes) if not change.undone), changes[0].was)
        sides = {**sides, ruling.figure.id: side} if side else _without(sides, ruling.figure.id)
    count = int(ruling.number.removeprefix("S"))
    is_secret_number = ruling.number.startswith("S")
    return replace(
        ledger,
        rulings=rulings,
        turns=turns,
        open_offers=open_offers,
        sides=sides,
        public_count=max(ledger.public_count, 0 if is_secret_number else count),
        secret_count=max(ledger.secret_count, count if is_secret_number else 0),
    )


def _placed(board: Board, figure_id: FigureId, place: Place) -> Board:
    figure = board.figures.get(figure_id)
    return (
        replace(board, figures={**board.figures, figure_id: replace(figure, place=place)})
        if figure
        else board
    )


def _elsewhere(board: Board, scene: SceneId) -> dict[FigureId, Figure]:
    return {key: figure for key, figure in board.figures.items() if figure.scene != scene}


def _without(mapping: Mapping[str, V], key: str) -> Mapping[str, V]:
    return {other: value for other, value in mapping.items() if other != key} if key in mapping else mapping
