"""From a frame's text to its model, at a bounded cost."""

import re
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from savage_bridge.foundry.messages import MOST_TOKENS, MOST_WALLS, TokenData, WallData
from savage_bridge.journal import pauses
from savage_bridge.server import protocol
from savage_bridge.server.protocol import Backlog, Done, EventFrame

LARGE_FRAME = 16 * 1024
"""A longer frame is read, and judged, on another thread."""

_READ_IN_PIECES = 256 * 1024
_PIECE = 16 * 1024
_MOST_MISTAKES = 1000
_LONG_LISTS: dict[str, tuple[type[TokenData | WallData], int]] = {
    "tokens": (TokenData, MOST_TOKENS),
    "walls": (WallData, MOST_WALLS),
    "changed": (WallData, MOST_WALLS),
}
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
# An escaped backslash and a whole pair are matched only to be stepped over.
_LONE_SURROGATE = re.compile(r"\\(?:\\|ud[89ab]..\\ud[c-f]..|(ud[89a-f][0-9a-f]{2}))", re.IGNORECASE)


def parse(text: str) -> EventFrame | Backlog | Done | str:
    """Give the frame, or else what is wrong with it."""
    if limit := _limit_passed(text):
        return f"frame: at most {limit}"
    try:
        if len(text) > _READ_IN_PIECES:
            return _in_pieces(pauses.loads(mended(text)))
        return protocol.AFTER_HELLO.validate_json(mended(text))
    except ValidationError as error:
        return first_mistake(error)
    except RecursionError:
        return "frame: Invalid JSON: recursion limit exceeded"
    except ValueError as error:
        return f"frame: Invalid JSON: {error}"[:300]


def mended(text: str) -> str:
    """Replace each half of a character in JSON text. A browser leaves one where it cuts an emoji in two."""
    if not _SURROGATE.search(text):
        return text
    return _LONE_SURROGATE.sub(lambda found: "\\ufffd" if found[1] else found[0], text)


def first_mistake(error: ValidationError) -> str:
    """Name the first mistake, without the input, which may be a token."""
    # Pydantic describes all of them or none.
    if error.error_count() > _MOST_MISTAKES:
        return f"frame: {error.error_count()} of its values are wrong"
    first = error.errors(include_input=False)[0]
    return f"{'.'.join(map(str, first['loc'])) or 'frame'}: {first['msg']}"[:300]


def release(frame: EventFrame) -> None:
    """Empty a large frame bit by bit, since freeing it all at once would stop every thread."""
    for _, items in frame.event:
        while isinstance(items, list) and items:
            items.pop()


def _limit_passed(text: str) -> str | None:
    """Name a limit that the text is past. It is only counted, since parsing it is what would cost."""
    if len(text) > protocol.LARGEST_FRAME:
        return f"{protocol.LARGEST_FRAME} characters"
    values = in_a_row = 0
    for start in range(0, len(text), _PIECE):
        piece = text[start : start + _PIECE]
        commas = piece.count(",")
        values += commas + piece.count("[") + piece.count("{")
        # The parser pauses only at the end of an object.
        in_a_row = 0 if "}" in piece else in_a_row + commas
        if values > protocol.MOST_VALUES:
            return f"{protocol.MOST_VALUES} values"
        if in_a_row > protocol.LONGEST_LIST:
            return f"{protocol.LONGEST_LIST} values in a list"
    return None


def _in_pieces(frame: Any) -> EventFrame | Backlog | Done:
    """Validate the long lists an item at a time, so that other threads can run in between."""
    event = frame.get("event") if isinstance(frame, dict) else None
    for key, (model, most) in _LONG_LISTS.items():
        items = event.get(key) if isinstance(event, dict) else None
        if isinstance(items, list) and len(items) <= most:
            # A wrong item stays as it is, for the whole frame's validation to deal with.
            with suppress(ValidationError):
                for index, item in enumerate(items):
                    items[index] = model.model_validate(item)
    return protocol.AFTER_HELLO.validate_python(frame)
