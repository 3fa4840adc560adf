"""Walls, and whether they cut the line between two squares' centres."""

from collections.abc import Mapping
from dataclasses import field
from functools import cached_property
from typing import Literal

from savage_rules import work
from savage_rules.grid.place import Square
from savage_rules.grid.segments import Segment, Segments
from savage_rules.record import record, replace

Point = tuple[int, int]
Sense = Literal["move", "sight"]

_BUCKET_SQUARES = 3
_MOST_STEPS_KEPT = 256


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
        """Tell whether the line is blocked both when nudged left and when nudged right."""
        return bool(self.cutting(a, b, sense, level))

    def bars_step(self, a: Square, b: Square, level: str | None) -> bool:
        """Tell whether a movement wall parts two near squares. A fight keeps asking about the same few."""
        known = self._steps_asked.get((a, b, level))
        if known:
            # It costs the same either way, or a restart could change what the budget allows.
            work.spend(known[1])
            return known[0]
        with work.limited() as meter:
            is_barred = self.cut(a, b, "move", level)
        if len(self._steps_asked) >= _MOST_STEPS_KEPT:
            self._steps_asked.clear()
        self._steps_asked[a, b, level] = is_barred, meter.spent
        return is_barred

    @cached_property
    def _steps_asked(self) -> dict[tuple[Square, Square, str | None], tuple[bool, int]]:
        return {}

    def cutting(self, a: Square, b: Square, sense: Sense, level: str | None = None) -> list[Segment]:
        """Find enough walls to cut the line, nearest to `a`, or none if it is clear."""
        if a == b or not self.by_id:
            return []
        (x, y), (end_x, end_y) = self.centre(a), self.centre(b)
        dx, dy = end_x - x, end_y - y
        found = list[Segment]()
        left = right = 0
        steps = 2
        for group in self._index.along(x, y, end_x, end_y):
            steps += 2 + len(group) // 2
            for segment in group:
                key, px, py, qx, qy = segment
                p_side, q_side = dx * (py - y) - dy * (px - x), dx * (qy - y) - dy * (qx - x)
                if p_side * q_side > 0:
                    continue
                start_side = (qx - px) * (y - py) - (qy - py) * (x - px)
                if start_side * (start_side + p_side - q_side) >= 0 or segment in found:
                    continue
                if weight := _weight(self.by_id[key], sense, level):
                    found.append(segment)
                    # A nudge puts a wall's end that lay exactly on the line to one side of it, or the other.
                    left += weight * ((p_side > 0) != (q_side > 0))
                    right += weight * ((p_side < 0) != (q_side < 0))
                    if left >= 2 and right >= 2:
                        work.spend(steps)
                        return found
        work.spend(steps)
        return []

    def centre(self, square: Square) -> Point:
        """Give a square's centre in doubled wall coordinates, in which it is a whole number too."""
        return (2 * square[0] + 1) * self.unit, (2 * square[1] + 1) * self.unit

    def any_beside(self, square: Square) -> bool:
        """Tell whether a wall may be near enough to bar a step from this square."""
        (x, y), step = self.centre(square), 2 * self.unit
        return self._index.any_near(x - step, y - step, x + step, y + step)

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

    @cached_property
    def _index(self) -> Segments:
        doubled = {
            key: (2 * x1, 2 * y1, 2 * x2, 2 * y2)
            for key, wall in self.by_id.items()
            for x1, y1, x2, y2 in [wall.ends]
        }
        return Segments(doubled, 2 * self.unit * _BUCKET_SQUARES)


def _weight(wall: Wall, sense: Sense, level: str | None) -> int:
    """2 stops a line alone, 1 needs another, and 0 is no obstacle."""
    if wall.open or (level and wall.levels and level not in wall.levels):
        return 0
    if sense == "move":
        return 2 if wall.move else 0
    return {"clear": 0, "limited": 1, "blocked": 2}[wall.sight]
