"""This module takes a typed line apart."""

import difflib
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from savage_rules.engine.command import Ref
from savage_rules.language.folders import BY_CODE, ENGLISH
from savage_rules.language.spelling import fold, on_english_keys
from savage_rules.language.translation import LANGUAGES, translate
from savage_rules.language.vocabulary import choice_in, is_option, listed_in, means, sign_pattern, spellings

T = TypeVar("T")
Choice = TypeVar("Choice", bound=str)

NONE = (*spellings("choices", "none"), "-")
FLAG_WORDS = {name: flag for flag, names in listed_in("flags").items() for name in names}
MOST_WORDS = 12
"""A name of more words than this needs quotes, so that a long line has few readings to try."""
_FREE_TEXT = ("action", "when", "for")
_WORD = re.compile(r'\s*(?:((?:\w+=)?)(?:"([^"]*)"|«([^»]*)»|[“„]([^”“]*)[”“])|(\S+))')
_OPENING_QUOTE = re.compile(r'(?:\w+=)?["«“„]')
_REF = re.compile(
    rf"({sign_pattern('ruling')})?({sign_pattern('secret')})?0*([0-9]{{1,9}})(?:@([0-9]{{1,9}}))?",
    re.IGNORECASE,
)
_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-"} | {one.decimal_mark: "." for one in BY_CODE.values()})
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(\.[0-9]{1,9})?")


class Misread(Exception):
    """A line could not be made into a command. The reason is the key of a refusal's sentence."""

    def __init__(self, reason: str, **details: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details


class Line:
    """A line gives up its words from the front. Quotes of any kind hold a name together."""

    def __init__(self, text: str) -> None:
        self._rest = text.strip()

    def __bool__(self) -> bool:
        return bool(self._rest)

    @property
    def text(self) -> str:
        """Give all that is left, without taking it."""
        return self._rest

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

    def phrase(self, read: Callable[[str], T | None], *, longest: bool = True) -> T | None:
        """Take the longest or the shortest run of words that `read` makes something of, if there is one."""
        ahead, runs = Line(self._rest), list[tuple[str, str]]()
        with suppress(Misread):
            while ahead and len(runs) < MOST_WORDS:
                runs.append((f"{runs[-1][0]} {ahead.word()}" if runs else ahead.word(), ahead.text))
        for words, rest in reversed(runs) if longest else runs:
            if (found := read(words)) is not None:
                self._rest = rest
                return found
        return None

    def take(self, pattern: re.Pattern[str]) -> str | None:
        """Take what comes next, if it fits the pattern."""
        match = pattern.match(self._rest)
        if match:
            self._rest = self._rest[match.end() :].strip()
        return match[0] if match else None

    def raw(self) -> str:
        rest, self._rest = self._rest, ""
        return rest

    def rest(self) -> str:
        """Take all that is left, as typed, but for quotes around the whole."""
        rest = self.raw()
        quoted = _WORD.fullmatch(rest)
        return "".join(part for part in quoted.groups() if part) if quoted else rest

    def ref(self, *, bare: bool = False) -> Ref | None:
        """Take a ruling's number, if one comes next. `bare` also takes one typed without its #."""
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
    plain = word.translate(_PLAIN_SIGNS)
    match = _NUMBER.fullmatch(plain)
    if not match:
        return None
    value = float(plain)
    return int(value) if value.is_integer() else value


def plain(word: str) -> str:
    """Drop case, spaces and hyphens, so that `Gang Up`, `gang-up` and `gangup` are one word."""
    return re.sub(r"[\s_-]", "", fold(word))


def key_for(word: str, table: Mapping[str, str]) -> str | None:
    """Find the key of a table of words, typed as itself or as its name in any language."""
    for key, text in table.items():
        if plain(word) in (plain(key), *(plain(translate(language, text)) for language in LANGUAGES)):
            return key
    return None


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> dict[str, str]:
    """Make the `nearest` detail of a refusal, if anything is near."""
    folded = {fold(choice): choice for choice in choices}
    begun = [name for name in folded if fold(word) and name.startswith(fold(word))]
    close = begun or difflib.get_close_matches(fold(word), folded, n=1, cutoff=cutoff)
    close = [name for name in on_english_keys(fold(word)) if name in folded] or close
    return {"nearest": folded[close[0]]} if close else {}


def options(
    typed: Sequence[str], keys: Collection[str] = (), flags: Collection[str] = ()
) -> tuple[list[str], dict[str, str]]:
    """Split the leading words from the options after them. An unquoted value runs on to the next option."""
    leading, found, current = list[str](), dict[str, str](), None
    for index, word in enumerate(_rejoined(typed, keys)):
        key, equals, value = word.partition("=")
        # The first of several words may be a name, such as "Wild Bill".
        flag = _flag(word)
        if flag in flags and (index or all(_flag(w) in flags or "=" in w for w in typed)):
            found[flag], current = "", None
        elif equals and (option := option_for(key, keys)):
            found[current := option] = value
        elif equals and key.isidentifier() and current not in _FREE_TEXT:
            known = (name for one in keys for name in spellings("options", one))
            raise Misread("unknown_option", word=key, **nearest(key, known))
        elif current:
            found[current] = f"{found[current]} {word}".strip()
        else:
            leading.append(word)
    return leading, found


def _flag(word: str) -> str:
    return FLAG_WORDS.get(fold(word), fold(word))


def option_for(word: str, keys: Collection[str]) -> str | None:
    return next((key for key in keys if is_option(word, key)), None)


def _rejoined(typed: Sequence[str], keys: Collection[str]) -> list[str]:
    """Join an option to an "=" that was typed after a space, as in `hold = 8`."""
    words = list[str]()
    for word in typed:
        if words and word.startswith("=") and option_for(words[-1], keys):
            words[-1] += word
        else:
            words.append(word)
    return words


def whole(word: str) -> int:
    value = number(word)
    if not isinstance(value, int):
        raise Misread("not_a_whole_number", value=word)
    return value


def read_choice(word: str, choices: Collection[Choice]) -> Choice:
    """Read which of some English choices a word means, in any language."""
    for choice in choices:
        if means(word, choice):
            return choice
    usual = {language: [choice_in(language, choice) for choice in choices] for language in LANGUAGES}
    hint = nearest(word, (name for names in usual.values() for name in names))
    raise Misread("not_a_choice", value=word, **choice_details(usual), **hint)


def read_switch(word: str) -> bool:
    """Read "on" or "off", in any language."""
    return read_choice(word, ("on", "off")) == "on"


def choice_details(by_language: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Make a refusal's lists of what could have been typed. Its card picks the table's language."""
    return {
        "choices" if language == ENGLISH else f"choices_{language}": ", ".join(names)
        for language, names in by_language.items()
    }
