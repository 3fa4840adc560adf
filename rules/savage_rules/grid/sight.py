"""Lines of sight between many squares at once.

Two large figures have too many pairs of squares to try each. So one line is traced at a time, and the walls
that cut it rule out every other square in their shadow.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from savage_rules import work
from savage_rules.grid.place import Square
from savage_rules.grid.segments import Segment
from savage_rules.grid.walls import Point, Walls

_Target = tuple[float, int, int, Square]
"""Its bearing from the eye, its offset from the eye in doubled wall coordinates, and the square."""


def any_in_sight(walls: Walls, some: Sequence[Square], others: Sequence[Square], level: str | None) -> bool:
    """Tell whether some pair of squares, one from each group, has no sight wall between."""
    if not some or not others:
        return False
    if not walls.cut(some[0], others[0], "sight", level):
        return True
    eyes, targets = sorted((some, others), key=len)
    return len(targets) > 1 and any(True for eye in eyes for _ in seen_from(walls, eye, targets, level))


def seen_from(walls: Walls, eye: Square, squares: Sequence[Square], level: str | None) -> Iterator[Square]:
    """Yield those of the squares that no sight wall hides from the eye, in no particular order."""
    work.spend(2 + len(squares) // 2)
    origin, scale, (eye_x, eye_y) = walls.centre(eye), 2 * walls.unit, eye
    waiting: list[_Target] = [
        (math.atan2(y - eye_y, x - eye_x), (x - eye_x) * scale, (y - eye_y) * scale, (x, y))
        for x, y in squares
    ]
    waiting.sort(key=_bearing)
    while waiting:
        square = waiting.pop(len(waiting) // 2)[3]
        if cutting := walls.cutting(eye, square, "sight", level):
            _drop_shadowed(waiting, origin, cutting)
        else:
            yield square


def _bearing(target: _Target) -> float:
    return target[0]


def _drop_shadowed(waiting: list[_Target], eye: Point, cutting: Sequence[Segment]) -> None:
    """Remove the targets that lie strictly behind every one of these walls.

    Bearings only narrow the search. The test itself is in whole numbers, and so exact.
    """
    walls = [_seen_clockwise(segment, eye) for segment in cutting]
    px, py, qx, qy = walls[0]
    low, high = math.atan2(py, px), math.atan2(qy, qx)
    # Rounding may differ between machines, and the margin keeps it from changing the steps counted.
    start, stop = (
        bisect_left(waiting, low - 1e-9, key=_bearing),
        bisect_right(waiting, high + 1e-9, key=_bearing),
    )
    for part in [slice(start, stop)] if low <= high else [slice(start, None), slice(0, stop)]:
        tried = waiting[part]
        work.spend(3 + len(tried) * len(walls) // 3)
        waiting[part] = (
            _not_behind(tried, *walls[0])
            if len(walls) == 1
            else [one for one in tried if any(_not_behind([one], *wall) for wall in walls)]
        )


def _seen_clockwise(segment: Segment, eye: Point) -> tuple[int, int, int, int]:
    """Give a wall's ends as offsets from the eye, the end with the lower bearing first."""
    px, py, qx, qy = segment[1] - eye[0], segment[2] - eye[1], segment[3] - eye[0], segment[4] - eye[1]
    return (px, py, qx, qy) if px * qy > py * qx else (qx, qy, px, py)


def _not_behind(targets: list[_Target], px: int, py: int, qx: int, qy: int) -> list[_Target]:
    dx, dy = qx - px, qy - py
    line = dx * py - dy * px
    return [
        one
        for one in targets
        if dx * one[2] - dy * one[1] >= line or px * one[2] <= py * one[1] or qx * one[2] >= qy * one[1]
    ]
