"""Translations. English is the source text; `make translations` compiles the others."""

import gettext
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from importlib.resources import files

from savage_rules.campaign.books import Named
from savage_rules.decimals import exact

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
    compiled = files(__package__) / "locale" / language / "LC_MESSAGES" / "cards.mo"
    if not compiled.is_file():
        return gettext.NullTranslations()
    with compiled.open("rb") as file:
        return gettext.GNUTranslations(file)


def translate(language: str, text: str, /, **values: object) -> str:
    translated = _catalogue(language).gettext(text)
    return translated.format(**values) if values else translated


def name_in(language: str, names: Named | Sequence[str]) -> str:
    choices = names.names if isinstance(names, Named) else names
    return choices[min(LANGUAGES.index(language), len(choices) - 1)]


def counted(name: str, number: float | Decimal) -> str:
    """Choose among the forms of a name such as "cog|cogs". Russian has three: after 1, 2 and 5."""
    forms, size = [form.strip() for form in name.split("|")], abs(float(number))
    if len(forms) < 3:
        return forms[0 if size == 1 else -1]
    if size != int(size):
        return forms[1]
    last = 0 if 11 <= size % 100 <= 14 else size % 10
    return forms[0 if last == 1 else 1 if last in (2, 3, 4) else 2]


def amount_in(language: str, number: float | Decimal) -> str:
    text = exact(number).replace("-", "−")
    return text.replace(".", ",") if language == "ru" else text
