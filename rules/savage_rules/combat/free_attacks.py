"""Which steps of a path give whom a free attack."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field
from typing import Literal

from savage_rules.combat.weapons import hands_full
from savage_rules.figure import Figure, FigureId, Reason, Who
from savage_rules.grid.grids import Grid
from savage_rules.grid.place import Place
from savage_rules.house_rules import HouseRules
from savage_rules.record import record

Trigger = Literal["leave", "circle", "gm"]
Stride = tuple[Place, Place]


@record
class Provocation:
    by: Who
    by_place: Place
    at: Place
    """Where the mover stands when it is struck."""
    trigger: Trigger


@record
class TurnSoFar:
    circled: Mapping[FigureId, int] = field(default_factory=dict)
    """Steps already taken inside each enemy's zone."""
    offered: frozenset[tuple[FigureId, Trigger]] = frozenset()


@record
class Passage:
    provocations: tuple[Provocation, ...] = ()
    """In the order of the path."""
    circled: tuple[FigureId, ...] = ()
    """An enemy's id for each step inside its zone."""
    spared: tuple[Reason, ...] = ()


def examine(
    mover: Figure,
    strides: Sequence[Stride],
    others: Iterable[Figure],
    so_far: TurnSoFar,
    grid: Grid,
    rules: HouseRules,
    hostile: Callable[[Figure, Figure], bool] = Figure.opposes,
) -> Passage:
    places = {place for stride in strides for place in stride}
    found, circled, spared = list[tuple[int, Provocation]](), list[FigureId](), list[Reason]()
    for other in _beside(places, others, grid):
        if other.id == mover.id:
            continue
        if not hostile(other, mover):
            spared.append(
                Reason(who=other.who, why="ally" if other.side == mover.side != "neutral" else "neutral")
            )
            continue
        zone = {place for place in places if grid.adjacent(other.place, place)}
        circled += [other.id for start, end in strides if start in zone and end in zone]
        triggers = _triggers(strides, zone, so_far.circled.get(other.id, 0), rules)
        fresh = _not_yet_offered(triggers, other.id, so_far, rules)
        if why := _why_not(other, zone, bool(triggers), bool(fresh), rules):
            spared.append(Reason(who=other.who, why=why))
            continue
        for trigger, index in fresh:
            at = strides[index][0]
            found.append((index, Provocation(by=other.who, by_place=other.place, at=at, trigger=trigger)))
    found.sort(key=lambda pair: pair[0])
    return Passage(provocations=tuple(p for _, p in found), circled=tuple(circled), spared=tuple(spared))


def bar_to_striking(attacker: Figure, rules: HouseRules) -> str | None:
    return attacker.disabled_by or ("hands_full" if hands_full(attacker.sheet, rules) else None)


def _beside(places: set[Place], others: Iterable[Figure], grid: Grid) -> list[Figure]:
    """The figures that the path comes near. A box rules out most of a large scene first."""
    if not places:
        return []
    west, east = min(p.x for p in places) - 1, max(p.x + p.width for p in places)
    north, south = min(p.y for p in places) - 1, max(p.y + p.length for p in places)
    return [
        other
        for other in others
        if west - (at := other.place).width < at.x <= east
        and north - at.length < at.y <= south
        and any(grid.near(at, place) for place in places)
    ]


def _triggers(
    strides: Sequence[Stride], zone: set[Place], steps_inside: int, rules: HouseRules
) -> list[tuple[Trigger, int]]:
    """The first step that sets off each trigger."""
    first: dict[Trigger, int] = {}
    for index, (start, end) in enumerate(strides):
        if start not in zone:
            continue
        if end not in zone:
            first.setdefault("leave", index)
            continue
        steps_inside += 1
        if steps_inside >= 2 and rules.free_attack.circling:
            first.setdefault("circle", index)
    return list(first.items())


def _not_yet_offered(
    triggers: list[tuple[Trigger, int]], enemy: FigureId, so_far: TurnSoFar, rules: HouseRules
) -> list[tuple[Trigger, int]]:
    if rules.free_attack.once_per_turn:
        return [] if any(by == enemy for by, _ in so_far.offered) else triggers[:1]
    return [(trigger, index) for trigger, index in triggers if (enemy, trigger) not in so_far.offered]


def _why_not(enemy: Figure, zone: set[Place], triggered: bool, fresh: bool, rules: HouseRules) -> str | None:
    if not rules.free_attack.enabled:
        return "rule_off"
    if not zone:
        return "wall"
    if not triggered:
        return "stayed_close" if rules.free_attack.circling else "never_left"
    return bar_to_striking(enemy, rules) if fresh else "already_offered"
