"""This module reads money, spaces, dice and the rows of the campaign's tables, as people type them."""

import difflib
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal

from savage_rules.campaign.books import Named, named_row
from savage_rules.campaign.crews import DICE
from savage_rules.engine.line import NONE, Misread, choice_details, nearest, number, option_for, plain, whole
from savage_rules.house_rules import HouseRules
from savage_rules.language.folders import ENGLISH
from savage_rules.language.inflection import alike
from savage_rules.language.spelling import fold, written_in
from savage_rules.language.translation import LANGUAGES, every_name, name_in
from savage_rules.language.vocabulary import sign_pattern, spellings
from savage_rules.settings import Row

LONGEST_NAME = 60
THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([ ,.'])[0-9]{3}(\1[0-9]{3})*(?![0-9]|[,.][0-9])")

_SLIP = 0.85
_WEEK = 7
_WITH_UNIT = re.compile(r"(.*[0-9])([^\W\d_].*)")
_DIE, _NO_DIE = sign_pattern("die"), "|".join(map(re.escape, spellings("choices", "none")))
_AROUND_HANDS = re.compile(
    rf"\+?\s*(?<!\w)((?:(?:{_DIE})\d+|{_NO_DIE})\s*:\s*[^\s,;+]+)\s*\+?", re.IGNORECASE
)
_HANDS = re.compile(rf"(?:(?:{_DIE})(\d{{1,3}})|({_NO_DIE}))\s*:\s*(\S+)")


def fraction(word: str) -> Decimal:
    """Read a number to hundredths at most, so that nothing is rounded unseen."""
    value = number(word)
    if value is None:
        raise Misread("not_a_number", value=word)
    exact = Decimal(str(value))
    if exact != round(exact, 2):
        raise Misread("too_fine", value=word)
    return exact


def without_unit(typed: Sequence[str], unit: Sequence[str]) -> list[str]:
    """Leave out the name of the unit after a number, as in `500 cogs` and `8h`."""

    def is_unit(word: str) -> bool:
        return any(alike(word.rstrip("."), name) for name in unit)

    words = list[str]()
    for word in typed:
        joined = _WITH_UNIT.fullmatch(word)
        if joined and is_unit(joined[2]):
            words.append(joined[1])
        elif not (words and words[-1][-1:].isdigit() and is_unit(word)):
            words.append(word)
    return words


def money_names(rules: HouseRules) -> tuple[str, ...]:
    return (
        *(form.strip().rstrip(".") for name in every_name(rules.trade.money) for form in name.split("|")),
        *spellings("units", "cogs"),
    )


def days(typed: Sequence[str]) -> int:
    """Read `23`, `23 days` or `3 weeks`."""
    in_days, in_weeks = (without_unit(typed, spellings("units", unit)) for unit in ("days", "weeks"))
    is_weeks = in_weeks != list(typed)
    words = in_weeks if is_weeks else in_days
    if len(words) != 1:
        raise Misread("usage")
    return whole(words[0]) * (_WEEK if is_weeks else 1)


def money(text: str) -> Decimal:
    """Read a sum of money. `1 500`, `1,500` and `1.500` are all fifteen hundred."""
    return fraction(re.sub(r"\D", "", text) if THOUSANDS.fullmatch(text) else text)


def whole_money(text: str) -> int:
    amount = money(text)
    if amount != int(amount):
        raise Misread("not_a_whole_number", value=text)
    return int(amount)


def crew(text: str) -> tuple[tuple[tuple[int, int], ...], list[str]]:
    """Read so many hands with each die, and the names of the figures among them."""
    hands, names = Counter[int](), list[str]()
    for part in [] if fold(text) in (*NONE, "0") else listed(_AROUND_HANDS.sub(r",\1,", text)) or [text]:
        match = _HANDS.fullmatch(fold(part))
        if not match:
            names.append(part.removesuffix(":1"))
        elif (match[1] and int(match[1]) not in DICE) or whole(match[3]) < 0:
            raise Misread("bad_crew", value=part)
        else:
            hands[int(match[1] or 0)] += whole(match[3])
    return tuple(sorted((+hands).items(), reverse=True)), names


def listed(text: str) -> list[str]:
    parts = [part.strip() for part in re.split("[,;]", text)]
    return [part for part in parts if part and fold(part) not in NONE]


def rows_named(rows: Mapping[str, Row]) -> list[Named]:
    return [named_row(key, rows) for key in rows]


def among(word: str, known: Iterable[Named]) -> Named | None:
    """Find a row by one of its names, in any language and with any ending."""
    choices = list(known)
    declined = (one for one in choices if any(alike(word, name) for name in every_name(one.names)))
    return _spelt(word, choices) or next(declined, None)


def _spelt(word: str, known: Iterable[Named]) -> Named | None:
    return next((one for one in known if plain(word) in map(plain, (one.key, *every_name(one.names)))), None)


def one_named(word: str, known: Iterable[Named], reason: str = "not_a_choice") -> Named:
    choices = list(known)
    if found := among(word, choices):
        return found
    hint = nearest(word, (name for one in choices for name in (one.key, *every_name(one.names))))
    by_key = {one.key: one for one in choices}
    names = {
        language: [key if language == ENGLISH else name_in(language, one) for key, one in by_key.items()]
        or ["—"]
        for language in LANGUAGES
    }
    raise Misread(reason, value=word, **choice_details(names), **hint)


def row(word: str, rows: Mapping[str, Row], reason: str = "not_a_choice") -> Named:
    return one_named(word, rows_named(rows), reason)


def any_name(word: str, known: Iterable[Named], *, proper: bool = False) -> Named:
    """Read a known name, or else a new one. Its key has no dots, since it may become part of a setting's.

    A `proper` name with another ending may well be another ship or island, so that is asked about.
    """
    name, choices = word.removesuffix("!").strip(), list(known)
    if len(name) > LONGEST_NAME or not plain(name).strip(".") or fold(name) in NONE:
        raise Misread("bad_name", high=str(LONGEST_NAME))
    if found := _spelt(name, choices):
        return found
    if not word.endswith("!") and (found := among(name, choices)):
        if proper:
            raise Misread("near_miss", word=name, nearest=name_in((*written_in(name), ENGLISH)[0], found))
        return found
    # "Gull 2" is no slip for "Gull".
    others = {
        fold(other): other
        for one in choices
        for other in every_name(one.names)
        if _letters(other) != _letters(name)
    }
    if not word.endswith("!") and (close := difflib.get_close_matches(fold(name), others, n=1, cutoff=_SLIP)):
        raise Misread("near_miss", word=name, nearest=others[close[0]])
    return Named(key=re.sub(r"[\s._]+", "-", fold(name)), names=(name,))


def name_before(
    typed: Sequence[str], keys: Collection[str], known: Sequence[Named], *, proper: bool = False
) -> Named:
    """Read the name before a command's options. One that lacks its "=" must not become part of a new name."""
    name = " ".join(typed)
    if not name.endswith("!") and not among(name, known):
        for word in typed[1:-1]:
            if option_for(word, keys):
                raise Misread("option_in_name", word=word, value=name)
    return any_name(name, known, proper=proper)


def _letters(name: str) -> str:
    return re.sub(r"\d", "", plain(name))
