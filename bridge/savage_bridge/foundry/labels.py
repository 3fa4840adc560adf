"""This module tells which rule a modifier stands for, by its raw key or its label in any language."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from savage_bridge.foundry.messages import ModifierData
from savage_rules.language.labels import label_pattern
from savage_rules.language.spelling import fold
from savage_rules.modifiers import Modifier, ModifierKey

# Each language's labels.toml has the texts. The first match wins: prone cover is not just cover.
_RAW_KEYS: dict[ModifierKey, str] = {
    "gang_up": r"swade\.gangup",
    "low_target": r"swade\.cover\.mediumprone",
    "posture": r"swade\.prone",
    "range": r"swade\.range\.\w+",
    "cover": r"swade\.cover\.\w+",
    "illumination": r"swade\.illumination\.\w+",
    "multi_action": r"swade\.mapenalty\.label",
    "running": r"swade\.running",
    "wild_attack": r"swade\.wildattack",
    "joker": r"swade\.joker",
    "wounds": r"swade\.wounds",
    "fatigue": r"swade\.fatigue",
    "distracted": r"swade\.distr",
    "vulnerable": r"swade\.(targetvulnerable|vuln)",
    "scale": r"swade\.scale(difference)?",
    "unskilled": r"swade\.unskilled",
    "madness": "",
    "charisma": "",
    "load": r"swade\.encumbered",
}
_COMPILED = {key: label_pattern("modifiers", key, also=raw) for key, raw in _RAW_KEYS.items()}
# The card's own name for these would say less than the roll's.
_KEEP_THEIR_LABEL = ("cover", "illumination", "other", "sheet")
_LONGEST_LABEL = 60
_LARGEST_VALUE = 1000


def whole_number(value: float | str | None) -> int | None:
    """Read a plain whole number. A die, a sheet reference or anything else gives None."""
    with suppress(ValueError, TypeError):
        number = float(value.replace(" ", "").replace("−", "-") if isinstance(value, str) else value)  # type: ignore[arg-type]
        return int(number) if number.is_integer() and abs(number) <= _LARGEST_VALUE else None
    return None


def classify(
    label: str, value: int, otherwise: ModifierKey, raw_keys: Mapping[str, str] | None = None
) -> Modifier:
    folded = fold((raw_keys or {}).get(label, label))
    key = next((key for key, pattern in _COMPILED.items() if pattern.fullmatch(folded[:200])), otherwise)
    shown = label[:_LONGEST_LABEL] if key in _KEEP_THEIR_LABEL else ""
    if shown.startswith("SWADE."):
        shown = "" if key != otherwise else re.sub(r"(?<=[a-z])(?=[A-Z])", " ", shown.rpartition(".")[2])
    return Modifier(key=key, value=value, label=shown)


def in_force(
    modifiers: Iterable[ModifierData], otherwise: ModifierKey, raw_keys: Mapping[str, str] | None = None
) -> tuple[Modifier, ...]:
    """List the ticked modifiers that are plain numbers."""
    return tuple(
        classify(modifier.label, value, otherwise, raw_keys)
        for modifier in modifiers
        if not modifier.ignore and (value := whole_number(modifier.value))
    )
