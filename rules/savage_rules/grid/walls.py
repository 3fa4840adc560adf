"""Walls, and whether they cut the line between two squares' centres."""

from collections.abc import Mapping
from dataclasses import field
from functools import cached_property
from typing import Literal

from savage_rules.grid.index import Box, Index
from savage_rules.grid.place import Square
from savage_rules.record import record, replace

Point = tuple[int, int]
Sense = Literal["move", "sight"]


@record
class Wall:
    """Ends are whole numbers in the scene's own unit, so that "exactly on the line" is exact."""

    ends: tuple[int, int, int, int]
    move: bool = True
    # One `limited` wall can be seen past, and a second cannot.
    sight: Literal["clear", "limited", "blocked"] = "blocked"
    open: bool = False
    # Empty means every level.
    levels: tuple[str, ...] = ()


@record
class Walls:
    unit: int = 1
    """Wall coordinates per square."""
    by_id: Mapping[str, Wall] = field(default_factory=dict)

    def changed(self, changes: Mapping[str, Wall | None]) -> "Walls":
        merged = {**self.by_id, **changes}
        walls = replace(self, by_id={key: wall for key, wall in merged.items() if wall})
        moved = any(
            not wall or key not in self.by_id or wall.ends != self.by_id[key].ends
            for key, wall in changes.items()
        )
        if not moved and "_index" in self.__dict__:
            # A door was toggled: a large map's index is too dear to build again in mid-fight.
            walls.__dict__["_index"] = self._index
        return walls

    def cut(self, a: Square, b: Square, sense: Sense, level: str | None = None) -> bool:
        """Whether the line is blocked both when nudged left and when nudged right."""
        if a == b or not self.by_id:
            return False
        # Doubled, so that the centre of a square is a whole number too.
        start = ((2 * a[0] + 1) * self.unit, (2 * a[1] + 1) * self.unit)
        end = ((2 * b[0] + 1) * self.unit, (2 * b[1] + 1) * self.unit)
        left = right = 0
        for wall in self._near(a, b):
            weight = _weight(wall, sense, level)
            if weight:
                crosses_left, crosses_right = _crossings(start, end, wall)
                left += weight * crosses_left
                right += weight * crosses_right
        return left >= 2 and right >= 2

    def within(self, west: int, north: int, east: int, south: int) -> list[Wall]:
        """Those whose box touches these squares, in the scene's order."""

        def touches(wall: Wall) -> bool:
            x1, y1, x2, y2 = (end / self.unit for end in wall.ends)
            return (
                min(x1, x2) <= east + 1
                and max(x1, x2) >= west
                and min(y1, y2) <= south + 1
                and max(y1, y2) >= north
            )

        return list(filter(touches, self.by_id.values()))

    def _near(self, a: Square, b: Square) -> list[Wall]:
        """Only a wall that reaches between the two centres can cut their line."""
        unit, near = (
            self.unit,
            self._index.within(min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1])),
        )
        west, east = (min(a[0], b[0]) + 0.5) * unit, (max(a[0], b[0]) + 0.5) * unit
        north, south = (min(a[1], b[1]) + 0.5) * unit, (max(a[1], b[1]) + 0.5) * unit
        found = []
        for key in near:
            x1, y1, x2, y2 = (wall := self.by_id[key]).ends
            if (
                (x1 >= west or x2 >= west)
                and (x1 <= east or x2 <= east)
                and (y1 >= north or y2 >= north)
                and (y1 <= south or y2 <= south)
            ):
                found.append(wall)
        return found

    @cached_property
    def _index(self) -> Index:
        def box(wall: Wall) -> Box:
            x1, y1, x2, y2 = (coordinate // self.unit for coordinate in wall.ends)
            return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)

        return Index({key: box(wall) for key, wall in self.by_id.items()})


def _weight(wall: Wall, sense: Sense, level: str | None) -> int:
    """2 stops a line alone, 1 needs another, and 0 is no obstacle."""
    if wall.open or (level and wall.levels and level not in wall.levels):
        return 0
    if sense == "move":
        return 2 if wall.move else 0
    return {"clear": 0, "limited": 1, "blocked": 2}[wall.sight]


def _crossings(start: Point, end: Point, wall: Wall) -> tuple[bool, bool]:
    p, q = (2 * wall.ends[0], 2 * wall.ends[1]), (2 * wall.ends[2], 2 * wall.ends[3])
    if _turn(p, q, start) * _turn(p, q, end) >= 0:
        return False, False
    p_side, q_side = _turn(start, end, p), _turn(start, end, q)
    # A nudge puts a wall's end that lay exactly on the line to one side of it, or to the other.
    return (p_side > 0) != (q_side > 0), (p_side < 0) != (q_side < 0)


def _turn(a: Point, b: Point, c: Point) -> int:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
