"""This module tells whether two phrases are the same words in another case, gender or number.

A stemmer gives each word one stem, and so parts two forms of a word whose last letters only look like an
ending. Here a word has every stem that it might have, and two words are alike if they share one.
"""

import re
from functools import lru_cache

from savage_rules.language.folders import BY_CODE, Spelling
from savage_rules.language.spelling import fold, written_in

_SHORTEST_STEM = 2


def alike(one: str, other: str) -> bool:
    """Compare two phrases word by word, without regard to endings, spaces or hyphens."""
    ones, others = _words(one), _words(other)
    if len(ones) != len(others):
        ones, others = ("".join(ones),), ("".join(others),)
    return all(map(_same_word, ones, others))


@lru_cache(maxsize=4096)
def _words(phrase: str) -> tuple[str, ...]:
    return tuple(re.split(r"[\s_-]+", fold(phrase)))


def _same_word(one: str, other: str) -> bool:
    if one == other or one[:1] != other[:1]:
        return one == other
    return any(_share_a_stem(one, other, BY_CODE[code].spelling) for code in written_in(one))


def _share_a_stem(one: str, other: str, spelling: Spelling) -> bool:
    ones, others = _stems(one, spelling), _stems(other, spelling)
    return (
        bool(ones & others)
        or _contracted(one, spelling) in others - {other}
        or _contracted(other, spelling) in ones - {one}
    )


def _stems(word: str, spelling: Spelling) -> set[str]:
    stems = (word, *(word.removesuffix(ending) for ending in spelling.endings if word.endswith(ending)))
    return {spelling.irregular_stems.get(stem, stem) for stem in stems if len(stem) >= _SHORTEST_STEM}


def _contracted(word: str, spelling: Spelling) -> str | None:
    """Give the stem of a word that loses a letter before an ending, or None for any other word."""
    match = re.fullmatch(spelling.contraction, word)
    return "".join(match.groups("")) if match else None
