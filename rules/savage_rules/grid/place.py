"""Where a figure stands, in squares. x grows east, y south and z up."""

from collections.abc import Iterator

from savage_rules.record import record

Square = tuple[int, int]


@record
class Place:
    """A figure's top-left square and its footprint. A figure is as tall as it is wide."""

    x: int
    y: int
    z: int = 0
    width: int = 1
    length: int = 1
    level: str | None = None

    @property
    def square(self) -> Square:
        return (self.x, self.y)

    def squares(self) -> Iterator[Square]:
        for y in range(self.y, self.y + self.length):
            for x in range(self.x, self.x + self.width):
                yield (x, y)


def gaps(a: Place, b: Place) -> tuple[int, int, int]:
    """Squares between the nearest occupied squares along each axis; 1 is touching."""
    return (
        max(0, a.x - (b.x + b.width - 1), b.x - (a.x + a.width - 1)),
        max(0, a.y - (b.y + b.length - 1), b.y - (a.y + a.length - 1)),
        max(0, a.z - (b.z + b.width - 1), b.z - (a.z + a.width - 1)),
    )


def touching(a: Place, b: Place, within: int = 1) -> bool:
    """Whether two places are that close, whatever stands between them."""
    return a.level == b.level and max(gaps(a, b)) <= within
