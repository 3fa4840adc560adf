"""Rulings as scenarios see them, and whether they are as expected."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from savage_rules.modifiers import by_key
from savage_rules.referee.ledger import Entry
from savage_rules.referee.rulings import Numbered, Passing, Ruling

Report = dict[str, Any]
Getter = Callable[[Any], Any]

_KEPT: dict[str, Getter] = {
    "number": lambda r: r.number,
    "secret": lambda r: r.secret,
    "undone": lambda r: r.undone,
    "overridden": lambda r: list(r.overridden),
}
_ROLL: dict[str, Getter] = {
    "modifiers": lambda r: by_key(r.modifiers),
    "tn": lambda r: r.tn,
    "total": lambda r: r.total,
    "outcome": lambda r: r.outcome,
    "flags": lambda r: list(r.flags),
    **_KEPT,
}

FIELDS: dict[str, dict[str, Getter]] = {
    "move": {
        "figure": lambda r: r.figure.id,
        "cost": lambda r: r.cost,
        "spent": lambda r: r.spent,
        "allowance": lambda r: r.allowance,
        "problems": lambda r: list(r.problems),
        **_KEPT,
    },
    "free_attack": {
        "by": lambda r: r.by.id,
        "on": lambda r: r.on.id,
        "at": lambda r: list(r.provocation.at.square),
        "trigger": lambda r: r.provocation.trigger,
        "state": lambda r: r.state,
        **_KEPT,
    },
    "attack": {
        "by": lambda r: r.by.id,
        "on": lambda r: r.on.id,
        "weapon": lambda r: r.arms.weapon.id if r.arms.weapon else "",
        "distance": lambda r: r.distance,
        "outcomes": lambda r: [outcome for _, outcome in r.results],
        **_ROLL,
    },
    "trait": {"figure": lambda r: r.by.id, "trait": lambda r: r.trait, **_ROLL},
    "untargeted": {
        "by": lambda r: r.by.id,
        "candidates": lambda r: [who.id for who in r.candidates],
        **_KEPT,
    },
    "action": {"figure": lambda r: r.figure.id, "declared": lambda r: r.declared, **_KEPT},
    "idle": {"figure": lambda r: r.figure.id, "causes": lambda r: list(r.causes), **_KEPT},
    "side": {"figure": lambda r: r.figure.id, "side": lambda r: r.side, **_KEPT},
    "distance": {"squares": lambda r: r.squares, "adjacent": lambda r: r.adjacent},
    "refusal": {"reason": lambda r: r.reason, "nearest": lambda r: r.details.get("nearest", "")},
    "notice": {"what": lambda r: r.what},
    "reply": {"topic": lambda r: r.topic},
    "undo": {"redo": lambda r: r.redo, "rulings": lambda r: [r.act.ruling, *r.followers]},
}


def reports(entries: Iterable[Entry]) -> list[Report]:
    """The rulings made or revised, each once, as it ended up."""
    rulings: dict[str | int, Ruling] = {}
    for index, entry in enumerate(entries):
        if isinstance(entry, Numbered | Passing):
            rulings[entry.id if isinstance(entry, Numbered) else index] = entry
    return [
        {"kind": ruling.kind, **{name: get(ruling) for name, get in FIELDS[ruling.kind].items()}}
        for ruling in rulings.values()
    ]


def unmet(expected: Sequence[Report], never: Sequence[str], rulings: Sequence[Report]) -> Iterator[str]:
    for kind in dict.fromkeys(wanted["kind"] for wanted in expected):
        wanted = [one for one in expected if one["kind"] == kind]
        made = [one for one in rulings if one["kind"] == kind]
        if len(wanted) != len(made) or not _paired_off(wanted, made):
            fields = dict.fromkeys(name for one in wanted for name in one)
            seen = [{name: one[name] for name in fields} for one in made]
            refusals = [one for one in rulings if one["kind"] == "refusal"]
            yield f"expected {show(wanted)}, got {show(seen or refusals)}"
    for ruling in rulings:
        if ruling["kind"] in never:
            yield f"expected no {ruling['kind']}, got {show(ruling)}"


def matches(wanted: Mapping[str, Any], actual: Mapping[str, Any]) -> bool:
    return all(_comparable(name, value) == _comparable(name, actual[name]) for name, value in wanted.items())


def show(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _comparable(name: str, value: Any) -> Any:
    if name == "modifiers" and isinstance(value, dict):
        return {key: number for key, number in value.items() if number}
    if isinstance(value, list | tuple):
        return sorted(value) if all(isinstance(item, str) for item in value) else list(value)
    return value


def _paired_off(wanted: Sequence[Report], made: Sequence[Report]) -> bool:
    return not wanted or any(
        matches(wanted[0], one) and _paired_off(wanted[1:], [*made[:index], *made[index + 1 :]])
        for index, one in enumerate(made)
    )
