"""A typed line, taken apart as people type it."""

import difflib
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from savage_bridge.chat.language import LANGUAGES, translate
from savage_bridge.names import fold
from savage_rules.referee.commands import Ref

T = TypeVar("T")

NONE = ("none", "нет", "-")
FLAG_WORDS = {"магия": "magic", "фишка": "benny", "яростно": "wild", "мелкое": "small", "потерян": "lost"}
_FREE_TEXT = ("action", "when", "for")
_WORD = re.compile(r'\s*(?:((?:\w+=)?)(?:"([^"]*)"|«([^»]*)»|[“„]([^”“]*)[”“])|(\S+))')
_OPENING_QUOTE = re.compile(r'(?:\w+=)?["«“„]')
_REF = re.compile(r"([#№]?)([sс]?)0*([0-9]{1,9})(?:@([0-9]{1,9}))?", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(\.[0-9]{1,9})?")


class Misread(Exception):
    """A line that cannot be made into a command. The reason is a key of `sentences.REFUSALS`."""

    def __init__(self, reason: str, **details: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details


class Line:
    """Words are taken from the front. Quotes of any kind hold a name together."""

    def __init__(self, text: str) -> None:
        self._rest = text.strip()

    def __bool__(self) -> bool:
        return bool(self._rest)

    def word(self) -> str:
        match = _WORD.match(self._rest)
        if not match:
            raise Misread("usage")
        if match[5] and _OPENING_QUOTE.match(match[5]):
            raise Misread("open_quote")
        self._rest = self._rest[match.end() :].strip()
        return "".join(part for part in match.groups() if part)

    def words(self) -> list[str]:
        words = []
        while self:
            words.append(self.word())
        return words

    def raw(self) -> str:
        rest, self._rest = self._rest, ""
        return rest

    def rest(self) -> str:
        """All that is left, as typed, but for quotes around the whole."""
        rest = self.raw()
        quoted = _WORD.fullmatch(rest)
        return "".join(part for part in quoted.groups() if part) if quoted else rest

    def ref(self, *, bare: bool = False) -> Ref | None:
        """A ruling's number, if one comes next. `bare` also takes one typed without its #."""
        first, _, rest = self._rest.partition(" ")
        match = _REF.fullmatch(first)
        if not match or not (match[1] or bare):
            return None
        self._rest = rest.strip()
        return Ref(number=("S" if match[2] else "") + match[3], revision=int(match[4]) if match[4] else None)

    def is_number(self) -> bool:
        return bool(_REF.fullmatch(self._rest))

    def end(self) -> None:
        if self:
            raise Misread("usage")


def number(word: str) -> int | float | None:
    plain = word.replace("−", "-").replace("–", "-").replace(",", ".")
    match = _NUMBER.fullmatch(plain)
    if not match:
        return None
    value = float(plain)
    return int(value) if value.is_integer() else value


def plain(word: str) -> str:
    """`Gang Up`, `gang-up` and `gangup` are one word."""
    return re.sub(r"[\s_-]", "", fold(word))


def key_for(word: str, table: Mapping[str, str]) -> str | None:
    """The key of a table of words, typed as itself or as its name in any language."""
    for key, text in table.items():
        if plain(word) in (plain(key), *(plain(translate(language, text)) for language in LANGUAGES)):
            return key
    return None


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.5) -> dict[str, str]:
    """The `nearest` detail of a refusal, if anything is near."""
    folded = {fold(choice): choice for choice in choices}
    begun = [name for name in folded if fold(word) and name.startswith(fold(word))]
    close = begun or difflib.get_close_matches(fold(word), folded, n=1, cutoff=cutoff)
    return {"nearest": folded[close[0]]} if close else {}


def options(
    typed: Sequence[str], keys: Collection[str] = (), flags: Collection[str] = ()
) -> tuple[list[str], dict[str, str]]:
    """The leading words, and the options after them. An unquoted value runs on to the next option."""
    leading, found, current = list[str](), dict[str, str](), None
    for index, word in enumerate(_rejoined(typed, keys)):
        key, equals, value = word.partition("=")
        # The first of several words may be a name, such as "Wild Bill".
        if _flag(word) in flags and (index or all(_flag(w) in flags or "=" in w for w in typed)):
            found[_flag(word)], current = "", None
        elif equals and fold(key) in keys:
            found[current := fold(key)] = value
        elif equals and key.isidentifier() and current not in _FREE_TEXT:
            raise Misread("unknown_option", word=key, **nearest(key, keys))
        elif current:
            found[current] = f"{found[current]} {word}".strip()
        else:
            leading.append(word)
    return leading, found


def _flag(word: str) -> str:
    return FLAG_WORDS.get(fold(word), fold(word))


def _rejoined(typed: Sequence[str], keys: Collection[str]) -> list[str]:
    """`hold = 8` is `hold=8`."""
    words = list[str]()
    for word in typed:
        if words and word.startswith("=") and fold(words[-1]) in keys:
            words[-1] += word
        else:
            words.append(word)
    return words


def whole(word: str) -> int:
    value = number(word)
    if not isinstance(value, int):
        raise Misread("not_a_whole_number", value=word)
    return value


def one_of(word: str, spellings: Mapping[T, Sequence[str]]) -> T:
    """Each choice's first spelling is the one to suggest."""
    for choice, names in spellings.items():
        if fold(word) in names:
            return choice
    usual = [names[0] for names in spellings.values()]
    raise Misread("not_a_choice", value=word, choices=", ".join(usual), **nearest(word, usual))
