"""Translations. English is the source text; `make translations` compiles the others."""

import gettext
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ru")


def N_(text: str) -> str:
    """Mark a text for translation later."""
    return text


def supported(language: str) -> str:
    """The nearest language that has cards: `ru-RU` is `ru`, and an unknown one English."""
    base = language.lower().replace("_", "-").partition("-")[0]
    return base if base in LANGUAGES else "en"


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("cards", Path(__file__).parent / "locale", [language], fallback=True)


def translate(language: str, text: str, /, **values: object) -> str:
    translated = _catalogue(language).gettext(text)
    return translated.format(**values) if values else translated
