"""Which rule a modifier stands for. A label is a raw key, or its English or Russian text."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from savage_bridge.foundry.messages import ModifierData
from savage_rules.language.names import fold
from savage_rules.modifiers import Modifier, ModifierKey

# Whole folded labels. The first match wins: prone cover is not just cover.
_PATTERNS: dict[ModifierKey, str] = {
    "gang_up": r"swade\.gangup|gang(ing)?[ -]?up( bonus)?|объединение сил|численное преимущество",
    "low_target": r"swade\.cover\.mediumprone|.*cover.*prone.*|prone.*cover.*|prone target|.*укрытие.*лежа.*",
    "posture": r"swade\.prone|prone|crouched|лежащий|лежа|сидя",
    "range": r"swade\.range\.\w+|((medium|long|extreme) )?range|((средняя|дальняя|предельная) )?дистанция",
    "cover": r"swade\.cover\.\w+|(\w+ )*cover( - shield)?|(\w+ )?укрытие( - щит)?|dodge|увертливость",
    "illumination": r"swade\.illumination\.\w+|dim( light)?|dark(ness)?|pitch (black|dark\w*)"
    r"|сумрак|темнота|кромешный мрак",
    "multi_action": r"swade\.mapenalty\.label|map|multi[ -]?actions?( penalty)?|штраф нескольких действий"
    r"|несколько действий|мультидействие",
    "running": r"swade\.running|run(ning)?|бег",
    "wild_attack": r"swade\.wildattack|wild attack|яростный удар|яростная атака",
    "joker": r"swade\.joker|joker|джокер",
    "wounds": r"swade\.wounds|wounds?|ранени[яе]",
    "fatigue": r"swade\.fatigue|fatigue|усталость",
    "distracted": r"swade\.distr|distracted|отвлечен",
    "vulnerable": r"swade\.(targetvulnerable|vuln)|(target (is )?)?vulnerable|цель уязвима|уязвим",
    "scale": r"swade\.scale(difference)?|scale( difference)?|разница в силуэте|силуэт",
    "unskilled": r"swade\.unskilled|unskilled( attempt)?|неумелая попытка",
    "madness": r"(glow ?)?madness|безумие( сияния)?",
    "charisma": r"charisma|харизма",
    "load": r"swade\.encumbered|encumbered|нагруженный|перегрузка|перевес",
}
_COMPILED = {key: re.compile(pattern) for key, pattern in _PATTERNS.items()}
# The card's own name for these would say less than the roll's.
_KEEP_THEIR_LABEL = ("cover", "illumination", "other", "sheet")
_LONGEST_LABEL = 60
_LARGEST_VALUE = 1000


def whole_number(value: float | str | None) -> int | None:
    """None for a die, a sheet reference or anything else that is not a plain number."""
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
    """The ticked modifiers that are plain numbers."""
    return tuple(
        classify(modifier.label, value, otherwise, raw_keys)
        for modifier in modifiers
        if not modifier.ignore and (value := whole_number(modifier.value))
    )
