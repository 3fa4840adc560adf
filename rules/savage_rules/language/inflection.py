"""Telling whether two Russian phrases are the same words in another case, gender or number.

A stemmer gives each word one stem, and so parts «дефицит» from «дефицита» and «огонь» from «огня». Here a
word has every stem that it might have, and two words are alike if they share one.
"""

import re
from functools import lru_cache

from savage_rules.language.names import fold

_OF_NOUNS = "а я у ю ы и е о ь й ом ем ой ей ою ею ью ов ев ам ям ами ями ах ях"
_OF_ADJECTIVES = "ый ий ая яя ое ее ые ие ого его ому ему ым им ую юю ых их ыми ими"
_ENDINGS = ("", *_OF_NOUNS.split(), *_OF_ADJECTIVES.split())
_IRREGULAR = {"судн": "суд"}
_SHORTEST_STEM = 2
_FLEETING_VOWEL = re.compile(r"(.+)[ое]([^аеиоуыэюяь])ь?")
_RUSSIAN = re.compile("[а-яё]", re.IGNORECASE)


def is_russian(text: str) -> bool:
    return bool(_RUSSIAN.search(text))


def alike(one: str, other: str) -> bool:
    """Compare two phrases word by word, without regard to Russian endings, spaces or hyphens."""
    ones, others = _words(one), _words(other)
    if len(ones) != len(others):
        ones, others = ("".join(ones),), ("".join(others),)
    return all(map(_same_word, ones, others))


@lru_cache(maxsize=4096)
def _words(phrase: str) -> tuple[str, ...]:
    return tuple(re.split(r"[\s_-]+", fold(phrase)))


def _same_word(one: str, other: str) -> bool:
    if one == other or one[:1] != other[:1] or not is_russian(one):
        return one == other
    ones, others = _stems(one), _stems(other)
    return bool(ones & others) or _contracted(one) in others - {other} or _contracted(other) in ones - {one}


def _stems(word: str) -> set[str]:
    stems = (word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending))
    return {_IRREGULAR.get(stem, stem) for stem in stems if len(stem) >= _SHORTEST_STEM}


def _contracted(word: str) -> str | None:
    """Give the stem that «избыток» has in «избытка»."""
    match = _FLEETING_VOWEL.fullmatch(word)
    return match[1] + match[2] if match else None
