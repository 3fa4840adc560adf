"""Reading rules as people type them, and as our own pages print them.

Such text is nearly TOML. It is made into TOML line for line, so that a mistake keeps its line's number.
Text that is TOML already keeps its meaning.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from savage_rules.presets.mistakes import SWITCHES

# The parser's time and memory grow with the square of a key's parts. No setting has more than this.
_MOST_KEY_PARTS = 4
# Each dot of a key makes the parser a table. Valid rules of the largest size have fewer dots than this.
_MOST_DOTS = 36_000
# A table's name counts once for each key under it, so a short text can stand for very long keys.
_MOST_KEY_CHARACTERS = 5_000_000

# A quote that is never closed takes the rest with it, or each later one would search to the end again.
_TOKEN = re.compile(
    r"""
    (?P<text>
        "{3} (?: [^"\\]++ | \\. | "(?!"") )*+ "{0,5}  |  '{3} (?: [^']++ | '(?!'') )*+ '{0,5}
        |  " (?: [^"\\\n]++ | \\. )*+ "?  |  ' [^'\n]*+ '?
    )
    | [“„«‘] (?P<curly> [^”“»’"\n]*+ ) [”“»’"]?
    | (?P<end> (?: \#[^\n]*+ )? (?: \n | \Z ) )
    | (?P<sign> [][{}=,] )
    | (?P<bare> [^][{}=,\n"'\#“„«‘]++ )
    """,
    re.VERBOSE | re.DOTALL,
)
_NUMBER = re.compile(r"[+-]?(\d[\d_]*(\.[\d_]+)?([eE][+-]?[\d_]+)?|0[xob]\w+|inf|nan)", re.ASCII)
_PLAIN_KEY = re.compile(r"[\w-]*", re.ASCII)
_LOOKALIKES = str.maketrans("−–—", "---", "\u200b\u2060\ufeff\u00ad")
_WORDS = {word: str(switch).lower() for word, switch in SWITCHES.items()} | {"none": "[]"}


class Unreadable(Exception):
    """The text cannot be read as rules. Lines count from 1."""

    def __init__(self, what: Literal["line", "twice", "dots", "tangled", "more"], line: int = 0) -> None:
        super().__init__(what, line)
        self.what, self.line = what, line


def table_in(text: str) -> dict[str, Any]:
    """Read the text into nested tables, or raise Unreadable."""
    toml = "".join(_as_toml(text))
    try:
        table = tomllib.loads(toml)
        if _key_characters(table, 0) > _MOST_KEY_CHARACTERS:
            raise Unreadable("tangled")
    except tomllib.TOMLDecodeError as error:
        problem, _, where = str(error).rpartition(" (at ")
        number = re.match(r"line (\d+)", where)
        what: Literal["line", "twice"] = "twice" if problem.startswith(("Cannot ", "Duplicate ")) else "line"
        raise Unreadable(what, int(number[1]) if number else text.rstrip().count("\n") + 1) from None
    except (RecursionError, ValueError):
        raise Unreadable("tangled") from None
    return table


def _as_toml(text: str) -> Iterator[str]:
    """Yield the text's statements, with bare words quoted and a bare list in brackets."""
    pieces, open_signs = list[str](), list[str]()
    in_value, value_at, is_list, key_parts, dots = False, 0, False, 1, 0
    for token in _TOKEN.finditer(text):
        kind, piece = token.lastgroup, token[0]
        if kind == "bare" and in_value:
            piece = _value(piece)
        elif kind == "bare":
            key_parts, dots = key_parts + piece.count("."), dots + piece.count(".")
            if key_parts > _MOST_KEY_PARTS:
                raise Unreadable("dots", text.count("\n", 0, token.start()) + 1)
            if dots > _MOST_DOTS:
                raise Unreadable("more")
            piece = ".".join(map(_key, piece.split(".")))
        elif kind == "curly":
            piece = _quoted(token["curly"])
        elif kind == "end" and not open_signs:
            if is_list:
                pieces[value_at] += "["
            yield "".join(pieces) + "]" * is_list + piece
            pieces, in_value, is_list, key_parts = [], False, False, 1
            continue
        elif kind == "sign":
            key_parts = 1
            if piece == "=":
                in_value, value_at = True, value_at if open_signs else len(pieces)
            elif piece == "{" or (piece == "[" and in_value):
                open_signs.append(piece)
                in_value = piece == "["
            elif piece == "," and open_signs:
                in_value = open_signs[-1] == "["
            elif piece == ",":
                is_list = in_value
            elif piece != "[" and open_signs:
                open_signs.pop()
                in_value = True
        pieces.append(piece)
    yield "".join(pieces)


def _tidy(bare: str) -> str:
    """Drop the odd spaces and dashes that come with text copied from a page or a word processor."""
    return " ".join((bare if bare.isascii() else bare.translate(_LOOKALIKES)).split())


def _key(bare: str) -> str:
    word = _tidy(bare)
    return word if _PLAIN_KEY.fullmatch(word) else _quoted(word)


def _value(bare: str) -> str:
    word = _tidy(bare)
    if not word or _NUMBER.fullmatch(word):
        return word
    return _WORDS.get(word.casefold()) or _quoted(word)


def _quoted(word: str) -> str:
    return '"' + word.replace("\\", "\\\\") + '"'


def _key_characters(table: Mapping[str, Any], prefix: int) -> int:
    """Add up the lengths of the dotted keys that the table stands for."""
    return sum(
        prefix + len(key) + (_key_characters(value, prefix + len(key)) if isinstance(value, dict) else 0)
        for key, value in table.items()
    )
