"""The shipped presets, and a table's changes on top of one. Settings go by dotted keys."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, get_args, get_origin

from pydantic import BaseModel

from savage_rules.house_rules import HouseRules

PRESETS = ("house", "swade")
DEFAULT_PRESET = "house"

Setting = bool | int | float | str | tuple[int | float | str, ...]
Changes = tuple[tuple[str, Setting], ...]


def _open_tables(model: type[BaseModel], prefix: str = "") -> Iterator[tuple[str, type[BaseModel]]]:
    for name, field in model.model_fields.items():
        if get_origin(field.annotation) is dict:
            yield prefix + name, get_args(field.annotation)[1]
        elif isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            yield from _open_tables(field.annotation, f"{prefix}{name}.")


OPEN_TABLES = dict(_open_tables(HouseRules))
"""The tables that take rows under any key, with the model of a row."""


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


def settings_of(preset: str, changes: Changes = ()) -> dict[str, Setting]:
    """`false` for a row of an open table, or for the table, takes out what stood under it until then."""
    settings = dict(preset_settings(preset))
    for key, value in changes:
        if value is False and is_removable(key):
            settings = {known: one for known, one in settings.items() if not known.startswith(f"{key}.")}
        else:
            settings[key] = value
    return settings


def is_removable(key: str) -> bool:
    return key in OPEN_TABLES or key.rpartition(".")[0] in OPEN_TABLES


def settings_like(key: str) -> dict[str, Setting]:
    """Every valid key that this one might be or mean, each with a value of its type."""
    valid = dict(preset_settings(DEFAULT_PRESET))
    for table, row in OPEN_TABLES.items():
        if key.startswith(f"{table}."):
            prefix = f"{table}.{key.removeprefix(f'{table}.').partition('.')[0]}."
            valid = flatten(dict(row.model_construct()), prefix) | valid
    return valid


@lru_cache(maxsize=256)
def resolve(preset: str, changes: Changes = ()) -> HouseRules:
    """The rules in force. Raises pydantic's ValidationError for a change that does not fit."""
    nested: dict[str, Any] = {}
    for dotted, value in settings_of(preset, changes).items():
        *sections, key = dotted.split(".")
        table = nested
        for section in sections:
            table = table.setdefault(section, {})
        table[key] = value
    return HouseRules.model_validate(nested)
