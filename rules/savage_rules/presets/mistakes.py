"""What is wrong with a table's changes to a preset, as codes that cards can put into any language."""

import difflib
from collections.abc import Iterator, Mapping
from dataclasses import field

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from savage_rules.presets import Changes, Setting, flatten, is_removable, resolve, settings_like
from savage_rules.record import record

_BY_FIRST_WORD = {
    "bool": "switch",
    "int": "whole",
    "decimal": "number",
    "float": "number",
    "finite": "number",
    "string": "text",
    "tuple": "list",
    "literal": "choice",
    "greater": "low",
    "less": "high",
    "too": "length",
    "missing": "length",
}


@record
class Mistake:
    key: str
    what: str
    details: Mapping[str, str] = field(default_factory=dict)


def changes_in(table: Mapping[str, object]) -> Changes:
    """A table as people write it: `name` for `names`, one word for a list of one, 1 for "1"."""
    changes: dict[str, Setting] = {}
    for written, value in flatten(table).items():
        key = f"{written}s" if written.endswith(".name") else written
        like = settings_like(key).get(key)
        if isinstance(like, tuple) and isinstance(value, str):
            value = (value,)
        changes[key] = str(value) if isinstance(like, str) and type(value) in (int, float) else value
    return tuple(changes.items())


def mistakes_in(preset: str, changes: Changes) -> list[Mistake]:
    unfit = {key: mistake for key, value in changes if (mistake := _unfit(key, value))}
    try:
        resolve(preset, tuple(change for change in changes if change[0] not in unfit))
    except ValidationError as error:
        invalid = {(mistake := _explained(one)).key: mistake for one in reversed(error.errors())}
        return [*unfit.values(), *reversed(invalid.values())]
    return list(unfit.values())


def blank_names(changes: Changes) -> Iterator[Mistake]:
    """Find own modifiers whose key or name is blank. Stored rules may hold one, so ask only of new text."""
    for key, value in changes:
        table, _, rest = key.partition(".")
        row, _, last = rest.rpartition(".")
        if table == "modifiers" and "." in rest:
            names = value if isinstance(value, tuple) else (value,)
            if not row.strip() or (last == "names" and names and not any(str(one).strip() for one in names)):
                yield Mistake(key=key, what="no_name")


def _unfit(key: str, value: object) -> Mistake | None:
    """What pydantic would not be able to say, or would let through."""
    valid, items = settings_like(key), value if isinstance(value, tuple) else (value,)
    if is_removable(key):
        return None if value is False else Mistake(key=key, what="table")
    if key not in valid:
        within = [known for known in valid if known.startswith(f"{key}.") or known.endswith(f".{key}")]
        (nearest,) = within[:1] or difflib.get_close_matches(key, valid, n=1, cutoff=0)
        return Mistake(key=key, what="unknown", details={"nearest": nearest})
    if isinstance(valid[key], bool) or all(type(item) in (int, float, str) for item in items):
        return (
            None
            if all(isinstance(item, int | float | str) for item in items)
            else Mistake(key=key, what="switch")
        )
    kinds = {tuple: "list", str: "text", int: "whole"}
    return Mistake(key=key, what=kinds.get(type(valid[key]), "number"))


def _explained(error: ErrorDetails) -> Mistake:
    context = {name: str(value) for name, value in error.get("ctx", {}).items()}
    key = ".".join(part for part in (*error["loc"], context.pop("at", "")) if isinstance(part, str) and part)
    limit = next((context[name] for name in ("ge", "gt", "le") if name in context), "")
    choices = context.get("expected", "").replace(" or ", ", ").replace("'", "")
    what = {"greater_than": "above", "decimal_max_places": "places"}.get(error["type"])
    return Mistake(
        key=key,
        what=what or _BY_FIRST_WORD.get(error["type"].partition("_")[0], error["type"]),
        details={"limit": limit, "choices": choices, **context},
    )
