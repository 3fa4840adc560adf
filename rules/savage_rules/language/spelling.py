"""This module compares words without regard to case, like letters or the keyboard's layout."""

import re
import unicodedata

from savage_rules.language.folders import BY_CODE, QWERTY

_SPELLINGS = {code: language.spelling for code, language in BY_CODE.items()}
_SAME_LETTERS = [pair for one in _SPELLINGS.values() for pair in one.same_letters.items()]
_LETTERS = {code: re.compile(one.letters, re.IGNORECASE) for code, one in _SPELLINGS.items() if one.letters}
_KEYBOARDS = [str.maketrans(one.keyboard, QWERTY) for one in _SPELLINGS.values() if one.keyboard]


def fold(text: str) -> str:
    """Put a name as it is compared: without case or extra spaces, and with like letters made one."""
    text = unicodedata.normalize("NFKC", text).casefold()
    for letter, same in _SAME_LETTERS:
        text = text.replace(letter, same)
    return " ".join(text.split())


def written_in(text: str) -> list[str]:
    """List the languages whose own letters are in a text. English has no letters of its own."""
    return [code for code, letters in _LETTERS.items() if letters.search(text)]


def on_english_keys(text: str) -> list[str]:
    """List what a folded text would have been, had each other keyboard been switched to English."""
    return [text.translate(keyboard) for keyboard in _KEYBOARDS]
