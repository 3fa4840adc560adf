"""Which rule a modifier of Better Rolls stands for."""

import re
from collections.abc import Mapping

from savage_bridge.foundry.labels import classify
from savage_rules.language.names import fold
from savage_rules.modifiers import Modifier, ModifierKey

# Whole labels, folded and without their numbers. The rest are the system's, or unknown.
_PATTERNS: dict[ModifierKey, str] = {
    "gang_up": r"brsw\.gangup|окружение",
    "range": r"brsw\.(range(medium|long|extreme)?|overextremerange)|over extreme range"
    r"|(range|distance|дистанция|расстояние|дальность)( \(\w+\))?",
    "scale": r"brsw\.scale|масштаб",
    "vulnerable": r".*: (swade\.vuln|vulnerable|уязвим\w*)",
    "cover": r"brsw\.(light|medium|heavy|neartotal)cover(name)?|light|medium|heavy|near total"
    r"|малое|среднее|крупное|почти полностью|dodge vs \w+",
    "illumination": r"brsw\.illumination(dim|dark|pitch)(name)?|тусклый|темный|кромешная тьма",
    "multi_action": r"brsw\.(two|three)-actions(name)?|((two|three) )?actions|((два|три) )?действия",
    "running": r"brsw\.ran(steady)?(name)?|ran( \(steady hands\))?|бежал",
    "wild_attack": r"brsw\.wildattack(name)?",
    # The module has no such modifier, so tables add their own.
    "low_target": r"target:? (is )?prone|(vs\.?|is|has) prone|цель лежит|лежащая цель",
}
_COMPILED = {key: re.compile(pattern) for key, pattern in _PATTERNS.items()}
_NUMBERS = re.compile(r"\(?[-+−]?\d+([.,]\d+)?\)?|\{\w+\}")
_LONGEST_LABEL = 200


def modifier_of(label: str, value: int, raw_keys: Mapping[str, str]) -> Modifier:
    keys = {_bare(text): key for text, key in raw_keys.items()}
    bare = _bare(label)
    if keys.get(bare.rpartition(": ")[2]) == "SWADE.Vuln":
        return Modifier(key="vulnerable", value=value)
    name = fold(keys.get(bare, bare))
    for key, pattern in _COMPILED.items():
        if pattern.fullmatch(name):
            return Modifier(key=key, value=value)
    return classify(label, value, "other", {label: name})


def _bare(label: str) -> str:
    """A label may hold the distance, or repeat its own value."""
    return fold(_NUMBERS.sub("", label[-_LONGEST_LABEL:]))
