"""All that the rules ask of a map, and the answer for square grids."""

from collections.abc import Iterator
from typing import Protocol

from savage_rules.grid import shapes
from savage_rules.grid.diagonals import Diagonals, span
from savage_rules.grid.place import Place, Square, gaps, touching
from savage_rules.grid.walls import Walls
from savage_rules.record import record, replace

_DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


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

    def steps(self, start: Place, end: Place) -> tuple[int, int]:
        """How many straight and how many diagonal steps lead from one place to the other."""

    def next_places(self, place: Place) -> list[Place]:
        """Where one step can take a figure, with no movement wall in its way."""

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
        return touching(a, b, within) and any(
            not self.walls.cut(one, other, "move", a.level) for one, other in _close_pairs(a, b, within)
        )

    def in_sight(self, a: Place, b: Place) -> bool:
        return any(
            not self.walls.cut(one, other, "sight", a.level) for one in a.squares() for other in b.squares()
        )

    def steps(self, start: Place, end: Place) -> tuple[int, int]:
        _, middle, longest = sorted((abs(end.x - start.x), abs(end.y - start.y), abs(end.z - start.z)))
        return longest - middle, middle

    def next_places(self, place: Place) -> list[Place]:
        return [
            replace(place, x=place.x + dx, y=place.y + dy)
            for dx, dy in _DIRECTIONS
            if not any(
                self.walls.cut((x, y), (x + dx, y + dy), "move", place.level) for x, y in place.squares()
            )
        ]

    def burst(self, centre: Square, radius: int) -> list[Square]:
        return shapes.burst(centre, radius, self.diagonals)

    def cone(self, origin: Square, aim: Square, length: int, width: int) -> list[Square]:
        return shapes.cone(origin, aim, length, width, self.diagonals)


def _close_pairs(a: Place, b: Place, within: int) -> Iterator[tuple[Square, Square]]:
    for x, y in a.squares():
        for other_x in range(max(b.x, x - within), min(b.x + b.width, x + within + 1)):
            for other_y in range(max(b.y, y - within), min(b.y + b.length, y + within + 1)):
                yield (x, y), (other_x, other_y)
