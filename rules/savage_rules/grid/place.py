"""Where a figure stands, in squares. x grows east, y south and z up."""

from collections.abc import Iterable, Iterator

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

    @property
    def box(self) -> tuple[int, int, int, int]:
        return self.x, self.y, self.x + self.width - 1, self.y + self.length - 1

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
    return (
        b.x - a.width - within < a.x < b.x + b.width + within
        and b.y - a.length - within < a.y < b.y + b.length + within
        and b.z - a.width - within < a.z < b.z + b.width + within
        and a.level == b.level
    )


def box_around(places: Iterable[Place], margin: int) -> tuple[int, int, int, int]:
    """West, north, east and south, each included."""
    wests, norths, easts, souths = zip(*[place.box for place in places], strict=True)
    return min(wests) - margin, min(norths) - margin, max(easts) + margin, max(souths) + margin
