"""This module makes patterns for what rolls and sheets call things, in every language at once."""

import re

from savage_rules.language.folders import LOCALE, BadLanguage, LabelTable, in_every_language

_NOTHING = "(?!)"


def label_pattern(table: LabelTable, key: str, *, also: str = "", within: str = "{}") -> re.Pattern[str]:
    """Compile one pattern that fits any language's labels for a key, or the pattern `also`.

    The labels take the place of the braces in `within`. The pattern is meant for folded text.
    """
    choices = filter(None, (also, *in_every_language(table).get(key, ())))
    try:
        return re.compile(within.format(f"(?:{'|'.join(choices) or _NOTHING})"))
    except re.error as error:
        raise BadLanguage(f"{LOCALE}: {table}.{key} in a labels.toml: {error}") from None
