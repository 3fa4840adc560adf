"""Money, spaces, dice and the rows of the campaign's tables, as people type them."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal

from savage_bridge.chat.line import NONE, Misread, nearest, number, plain, whole
from savage_bridge.names import fold
from savage_rules.campaign.books import Named, named_row
from savage_rules.campaign.crews import DICE
from savage_rules.settings import Row

LONGEST_NAME = 60

_SLIP = 0.85
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([ ,.'])[0-9]{3}(\1[0-9]{3})*")
_HANDS = re.compile(r"(?:[dдк](\d{1,3})|(none|нет))\s*:\s*(\S+)")


def fraction(word: str) -> Decimal:
    """To hundredths at most, so that nothing is rounded unseen."""
    value = number(word)
    if value is None:
        raise Misread("not_a_number", value=word)
    exact = Decimal(str(value))
    if exact != round(exact, 2):
        raise Misread("too_fine", value=word)
    return exact


def money(text: str) -> Decimal:
    """`1 500`, `1,500` and `1.500` are all fifteen hundred."""
    return fraction(re.sub(r"\D", "", text) if _THOUSANDS.fullmatch(text) else text)


def whole_money(text: str) -> int:
    amount = money(text)
    if amount != int(amount):
        raise Misread("not_a_whole_number", value=text)
    return int(amount)


def crew(text: str) -> tuple[tuple[int, int], ...]:
    hands = Counter[int]()
    for part in [] if fold(text) in (*NONE, "0") else listed(fold(text)) or [text]:
        match = _HANDS.fullmatch(part)
        if not match or (match[1] and int(match[1]) not in DICE) or whole(match[3]) < 0:
            raise Misread("bad_crew", value=part)
        hands[int(match[1] or 0)] += whole(match[3])
    return tuple(sorted((+hands).items(), reverse=True))


def listed(text: str) -> list[str]:
    parts = [part.strip() for part in re.split("[,;]", text)]
    return [part for part in parts if part and fold(part) not in NONE]


def rows_named(rows: Mapping[str, Row]) -> list[Named]:
    return [named_row(key, rows) for key in rows]


def among(word: str, known: Iterable[Named]) -> Named | None:
    return next((one for one in known if plain(word) in map(plain, (one.key, *one.names))), None)


def one_named(word: str, known: Iterable[Named], reason: str = "not_a_choice") -> Named:
    choices = list(known)
    if found := among(word, choices):
        return found
    hint = nearest(word, (name for one in choices for name in (one.key, *one.names)))
    raise Misread(reason, value=word, choices=", ".join(one.key for one in choices) or "—", **hint)


def row(word: str, rows: Mapping[str, Row], reason: str = "not_a_choice") -> Named:
    return one_named(word, rows_named(rows), reason)


def any_name(word: str, known: Iterable[Named]) -> Named:
    """One that is known, or else a new one. Its key has no dots, since it may become part of a setting's."""
    name, choices = word.removesuffix("!").strip(), list(known)
    if len(name) > LONGEST_NAME or not plain(name).strip(".") or fold(name) in NONE:
        raise Misread("bad_name", high=str(LONGEST_NAME))
    if found := among(name, choices):
        return found
    # "Gull 2" is no slip for "Gull".
    others = {
        fold(other): other for one in choices for other in one.names if _letters(other) != _letters(name)
    }
    if not word.endswith("!") and (close := difflib.get_close_matches(fold(name), others, n=1, cutoff=_SLIP)):
        raise Misread("near_miss", word=name, nearest=others[close[0]])
    return Named(key=re.sub(r"[\s._]+", "-", fold(name)), names=(name,))


def _letters(name: str) -> str:
    return re.sub(r"\d", "", plain(name))
