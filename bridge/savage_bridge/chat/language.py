"""Translations. English is the source text; `make translations` compiles the others."""

import gettext
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from pathlib import Path

from savage_rules.campaign.books import Named
from savage_rules.referee.desk import exact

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


def name_in(language: str, names: Named | Sequence[str]) -> str:
    choices = names.names if isinstance(names, Named) else names
    return choices[min(LANGUAGES.index(language), len(choices) - 1)]


def amount_in(language: str, number: float | Decimal) -> str:
    text = exact(number).replace("-", "−")
    return text.replace(".", ",") if language == "ru" else text
