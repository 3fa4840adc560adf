"""The small map on a prompt. It is drawn with spans, since Foundry strips SVG from chat."""

import math
from functools import lru_cache
from html import escape
from itertools import pairwise

from savage_rules.engine.card import SmallMap
from savage_rules.grid.place import Place

_WIDEST, _TALLEST, _LARGEST_SQUARE = 240, 110, 22
_FEWEST_COLUMNS = 5


def small_map(block: SmallMap) -> str:
    label, mover, path, marked, numbered = block
    places = [*path, *marked, *(place for _, _, place in numbered)]
    west, north = min(p.x for p in places), min(p.y for p in places)
    columns, rows = max(p.x + p.width for p in places) - west, max(p.y + p.length for p in places) - north
    margin = max(0, _FEWEST_COLUMNS - columns + 1) // 2
    west, columns = west - margin, columns + 2 * margin
    size = max(1, min(_LARGEST_SQUARE, _WIDEST // columns, _TALLEST // rows))

    def box(place: Place) -> str:
        left, top = (place.x - west) * size, (place.y - north) * size
        return f"left:{left}px;top:{top}px;width:{place.width * size}px;height:{place.length * size}px"

    def stroke(start: Place, end: Place) -> str:
        left, top = (start.x - west + start.width / 2) * size, (start.y - north + start.length / 2) * size
        return f"left:{left:g}px;top:{top:g}px;{_slant((end.x - start.x) * size, (end.y - start.y) * size)}"

    marks = (
        *(_mark(kinds="sb-provoked", style=box(at)) for at in marked),
        *(_mark(kinds="sb-stroke", style=stroke(start, end)) for start, end in pairwise(path)),
        _mark(kinds="sb-start", style=box(path[0])),
        *(_mark(kinds=f"sb-figure sb-{side}", style=box(at), text=str(row)) for row, side, at in numbered),
        _mark(kinds=f"sb-figure sb-{mover.side}", style=box(path[-1]), text=mover.name[:1].upper()),
    )
    style = f"width:{columns * size}px;height:{rows * size}px;background-size:{size}px {size}px"
    attributes = f'style="{style};font-size:{size * 0.55:.0f}px" role="img" aria-label="{escape(label)}"'
    return f'<div class="sb-map" {attributes}>{"".join(marks)}</div>'


@lru_cache(maxsize=256)
def _slant(dx: int, dy: int) -> str:
    return f"width:{math.hypot(dx, dy):.1f}px;transform:rotate({math.degrees(math.atan2(dy, dx)):.0f}deg)"


def _mark(kinds: str, style: str, text: str = "") -> str:
    return f'<span class="{kinds}" style="{style}">{text and escape(text)}</span>'
