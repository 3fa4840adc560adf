"""All that the rules ask of a map, and the answer for square grids."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from savage_rules import work
from savage_rules.grid import shapes
from savage_rules.grid.diagonals import Diagonals, span
from savage_rules.grid.place import Place, Square, gaps, touching
from savage_rules.grid.sight import any_in_sight, seen_from
from savage_rules.grid.walking import NextSteps, next_steps
from savage_rules.grid.walls import Walls
from savage_rules.record import record, replace

# Areas are round whatever a diagonal step costs, and this rule draws the roundest.
_ROUND: Diagonals = "1-2-1"


class Grid(Protocol):
    @property
    def diagonals(self) -> Diagonals: ...

    def distance(self, a: Place, b: Place) -> float:
        """Squares between the nearest occupied squares, height included."""

    def near(self, a: Place, b: Place, within: int = 1) -> bool:
        """Whether two places would be adjacent but for walls."""

    def adjacent(self, a: Place, b: Place, within: int = 1) -> bool:
        """Whether some pair of their squares is that close with no movement wall between."""

    def in_sight(self, a: Place, b: Place) -> bool:
        """Whether some pair of their squares has no sight wall between."""

    def seen_by_any(self, eyes: Sequence[Place], place: Place) -> bool:
        """Tell whether the place is in sight of at least one of the others."""

    def squares_in_sight(self, eye: Place, squares: Sequence[Square]) -> set[Square]:
        """Pick out the squares that no sight wall hides from a place's top-left square."""

    def steps(self, start: Place, end: Place) -> tuple[int, int]:
        """How many straight and how many diagonal steps lead from one place to the other."""

    def next_places(self, place: Place) -> list[Place]:
        """Where one step can take a figure, with no movement wall in its way."""

    def walker(self, place: Place) -> NextSteps:
        """Make a function that lists the steps of a figure of this size, for a search over many squares."""

    def squares_near(self, mover: Place, other: Place, within: int) -> list[Square]:
        """List the top-left squares from which the mover would be `near` the other place."""

    def burst(self, centre: Square, radius: int) -> list[Square]:
        """The squares within a radius, whatever the walls."""

    def cone(self, origin: Square, aim: Square, length: int, width: int) -> list[Square]:
        """The squares of a cone, whatever the walls. The aim is not the origin."""


@record
class SquareGrid:
    diagonals: Diagonals
    walls: Walls

    def distance(self, a: Place, b: Place) -> float:
        dx, dy, dz = gaps(a, b)
        return span(span(dx, dy, self.diagonals), dz, self.diagonals)

    def near(self, a: Place, b: Place, within: int = 1) -> bool:
        return touching(a, b, within)

    def adjacent(self, a: Place, b: Place, within: int = 1) -> bool:
        if not touching(a, b, within):
            return False
        if a.width == a.length == b.width == b.length == 1:
            return not self.walls.bars_step((a.x, a.y), (b.x, b.y), a.level)
        return any(
            not self.walls.cut(one, other, "move", a.level) for one, other in _close_pairs(a, b, within)
        )

    def in_sight(self, a: Place, b: Place) -> bool:
        return any_in_sight(self.walls, list(a.squares()), list(b.squares()), a.level)

    def seen_by_any(self, eyes: Sequence[Place], place: Place) -> bool:
        by_level: dict[str | None, list[Square]] = {}
        for eye in eyes:
            by_level.setdefault(eye.level, []).extend(eye.squares())
        work.spend(sum(map(len, by_level.values())))
        seen = list(place.squares())
        return any(any_in_sight(self.walls, squares, seen, level) for level, squares in by_level.items())

    def squares_in_sight(self, eye: Place, squares: Sequence[Square]) -> set[Square]:
        return set(seen_from(self.walls, eye.square, squares, eye.level))

    def steps(self, start: Place, end: Place) -> tuple[int, int]:
        _, middle, longest = sorted((abs(end.x - start.x), abs(end.y - start.y), abs(end.z - start.z)))
        return longest - middle, middle

    def next_places(self, place: Place) -> list[Place]:
        return [replace(place, x=x, y=y) for (x, y), _ in self.walker(place)(place.square)]

    def walker(self, place: Place) -> NextSteps:
        return next_steps(self.walls, place)

    def squares_near(self, mover: Place, other: Place, within: int) -> list[Square]:
        if not touching(replace(mover, x=other.x, y=other.y), other, within):
            return []
        columns = range(other.x - mover.width - within + 1, other.x + other.width + within)
        rows = range(other.y - mover.length - within + 1, other.y + other.length + within)
        work.spend(3 + len(columns) * len(rows) // 4)
        return [(x, y) for x in columns for y in rows]

    def burst(self, centre: Square, radius: int) -> list[Square]:
        return shapes.burst(centre, radius, _ROUND)

    def cone(self, origin: Square, aim: Square, length: int, width: int) -> list[Square]:
        return shapes.cone(origin, aim, length, width, _ROUND)


def _close_pairs(a: Place, b: Place, within: int) -> Iterator[tuple[Square, Square]]:
    for y in range(max(a.y, b.y - within), min(a.y + a.length, b.y + b.length + within)):
        for x in range(max(a.x, b.x - within), min(a.x + a.width, b.x + b.width + within)):
            for other_x in range(max(b.x, x - within), min(b.x + b.width, x + within + 1)):
                for other_y in range(max(b.y, y - within), min(b.y + b.length, y + within + 1)):
                    yield (x, y), (other_x, other_y)
