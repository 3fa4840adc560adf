"""The shipped presets, and a table's changes on top of one. Settings go by dotted keys."""

import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from savage_rules.house_rules import HouseRules

PRESETS = ("house", "swade")
DEFAULT_PRESET = "house"

Setting = bool | int | float | str | tuple[int | str, ...]
Changes = tuple[tuple[str, Setting], ...]


def flatten(table: Mapping[str, Any], prefix: str = "") -> dict[str, Setting]:
    flat: dict[str, Setting] = {}
    for key, value in table.items():
        if isinstance(value, Mapping):
            flat |= flatten(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = tuple(value) if isinstance(value, list) else value
    return flat


@cache
def preset_settings(name: str) -> Mapping[str, Setting]:
    settings = flatten(tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text("utf-8")))
    parent = settings.pop("extends", None)
    return {**preset_settings(str(parent)), **settings} if parent else settings


@lru_cache(maxsize=256)
def resolve(preset: str, changes: Changes = ()) -> HouseRules:
    """The rules in force. Raises pydantic's ValidationError for a change that does not fit."""
    nested: dict[str, Any] = {}
    for dotted, value in {**preset_settings(preset), **dict(changes)}.items():
        *sections, key = dotted.split(".")
        table = nested
        for section in sections:
            table = table.setdefault(section, {})
        table[key] = value
    return HouseRules.model_validate(nested)
