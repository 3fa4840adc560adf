"""Rulings as scenarios see them, and whether they are as expected."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from operator import attrgetter
from typing import Any

from savage_rules.campaign.books import Campaign
from savage_rules.campaign.crews import crew_of, is_crew
from savage_rules.modifiers import by_key
from savage_rules.referee.ledger import Entry
from savage_rules.referee.rulings import Numbered, Passing, Ruling

Report = dict[str, Any]
Getter = Callable[[Any], Any]


def _own(*names: str) -> dict[str, Getter]:
    return {name: attrgetter(name) for name in names}


def plain_number(amount: Decimal | int) -> float:
    return int(amount) if amount == int(amount) else float(amount)


def _amounts(*names: str) -> dict[str, Getter]:
    def getter(name: str) -> Getter:
        return lambda ruling: plain_number(getattr(ruling, name))

    return {name: getter(name) for name in names}


def books_report(books: Campaign) -> Report:
    return {
        "day": books.day,
        "island": books.island.name.names[0] if books.island else "",
        "purse": books.purse,
        "hold": plain_number(books.spaces_aboard(books.hold_in_use)),
        "since_rest": books.day - books.rested_on,
        "sailed": books.sailed,
        "relics": books.relics,
        "crew_madness": books.mind(crew_of(books.ship)).madness if books.ship else 0,
    }


def _figure_or_crew(figure: str) -> str:
    return "crew" if is_crew(figure) else figure


def _squares(name: str) -> Getter:
    return lambda ruling: [list(square) for square in getattr(ruling, name)]


_KEPT: dict[str, Getter] = {
    **_own("number", "secret", "undone"),
    "overridden": lambda r: list(r.overridden),
}
_ROLL: dict[str, Getter] = {
    "modifiers": lambda r: by_key(r.modifiers),
    **_own("tn", "total", "outcome"),
    "flags": lambda r: list(r.flags),
    **_KEPT,
}

FIELDS: dict[str, dict[str, Getter]] = {
    "move": {
        "figure": lambda r: r.figure.id,
        **_own("cost", "spent", "allowance"),
        "problems": lambda r: list(r.problems),
        **_KEPT,
    },
    "free_attack": {
        "by": lambda r: r.by.id,
        "on": lambda r: r.on.id,
        "at": lambda r: list(r.provocation.at.square),
        "trigger": lambda r: r.provocation.trigger,
        **_own("state"),
        **_KEPT,
    },
    "attack": {
        "by": lambda r: r.by.id,
        "on": lambda r: r.on.id,
        "weapon": lambda r: r.arms.weapon.id if r.arms.weapon else "",
        **_own("distance"),
        "outcomes": lambda r: [outcome for _, outcome in r.results],
        **_ROLL,
    },
    "trait": {"figure": lambda r: r.by.id, **_own("trait"), **_ROLL},
    "untargeted": {
        "by": lambda r: r.by.id,
        "candidates": lambda r: [who.id for who in r.candidates],
        **_KEPT,
    },
    "action": {"figure": lambda r: r.figure.id, **_own("declared"), **_KEPT},
    "idle": {"figure": lambda r: r.figure.id, "causes": lambda r: list(r.causes), **_KEPT},
    "side": {"figure": lambda r: r.figure.id, **_own("side"), **_KEPT},
    "damage": {
        "by": lambda r: r.by.id,
        "on": lambda r: r.on.id,
        "modifiers": lambda r: by_key(r.modifiers),
        **_own("total", "toughness", "ap", "shaken", "wounds", "applied"),
        **_KEPT,
    },
    "initiative": {"first": lambda r: [who.id for who in r.first], **_own("foes"), **_KEPT},
    "phase": {**_own("side"), "figures": lambda r: [who.id for who in r.figures], **_KEPT},
    "hold": {"figure": lambda r: r.figure.id, **_own("state", "action", "when"), **_KEPT},
    "interrupt": {"first": lambda r: [who.id for who in r.first], **_KEPT},
    "shake": {"figure": lambda r: r.figure.id, **_own("status", "on", "rounds"), **_KEPT},
    "recovery": {"figures": lambda r: list(dict.fromkeys(who.id for who, _ in r.asked)), **_KEPT},
    "area": {"count": lambda r: len(r.squares), "caught": lambda r: [who.id for who in r.caught], **_KEPT},
    "reload": {
        "figure": lambda r: r.figure.id,
        **_own("loaded"),
        "shells": lambda r: r.before + r.loaded,
        **_KEPT,
    },
    "kit": {"figure": lambda r: r.figure.id, **_own("field", "value"), **_KEPT},
    "madness": {"figure": lambda r: _figure_or_crew(r.by.id), **_own("level", "occasion"), **_ROLL},
    "glow": {**_own("hours"), **_KEPT},
    "voyage": {**_own("days", "sailed"), "overloaded": lambda r: [who.id for who in r.overloaded], **_KEPT},
    "rest": {**_own("days"), **_KEPT},
    "character": {"figure": lambda r: _figure_or_crew(r.figure.id), **_own("field"), **_KEPT},
    "party": {"figures": lambda r: [who.id for who in r.figures], **_KEPT},
    "learn": {
        "figure": lambda r: r.figure.id,
        "power": lambda r: r.known.power,
        "trapping": lambda r: r.known.trapping,
        **_KEPT,
    },
    "cast": {
        "figure": lambda r: r.figure.id,
        **_own("cost"),
        "damage": lambda r: r.spell.damage,
        "ap": lambda r: r.spell.ap,
        **_KEPT,
    },
    "ship": {
        "name": lambda r: r.ship.name,
        "hands": lambda r: r.muster.counted,
        "die": lambda r: r.muster.sides or 0,
        "poor_crew": lambda r: r.muster.penalty,
        **_KEPT,
    },
    "sailing": {"figure": lambda r: r.by.id, **_own("crew_total"), **_ROLL},
    "island": {
        "name": lambda r: r.island.name.names[0],
        "surplus": lambda r: [goods.key for goods in r.island.surplus],
        "short": lambda r: [goods.key for goods in r.island.short],
        **_KEPT,
    },
    "correction": {**_own("field", "amount"), **_KEPT},
    "cargo": {**_amounts("spaces", "value"), **_own("relic"), **_KEPT},
    "unload": {"spaces": lambda r: plain_number(sum(lot.spaces for lot in r.lots)), **_KEPT},
    "sale": {**_own("cogs", "days"), **_KEPT},
    "search": {**_own("found", "days"), "items": lambda r: list(r.items[: r.found]), **_KEPT},
    "purchase": {**_amounts("spaces"), **_own("cogs", "days", "found"), **_KEPT},
    "threats": {
        "figure": lambda r: r.figure.id,
        **_own("left"),
        **{name: _squares(name) for name in ("safe", "provoking")},
    },
    "distance": {**_own("squares", "adjacent")},
    "refusal": {**_own("reason"), "nearest": lambda r: r.details.get("nearest", "")},
    "notice": {**_own("what")},
    "rules_news": {"changed": lambda r: [key for key, _, _ in r.changed]},
    "export": {**_own("ruling")},
    "diagnosis": {},
    "reply": {**_own("topic")},
    "undo": {**_own("redo"), "rulings": lambda r: [r.act.ruling, *r.followers]},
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
        return (
            sorted(value)
            if all(isinstance(item, str) for item in value) or name in ("safe", "provoking")
            else list(value)
        )
    return value


def _paired_off(wanted: Sequence[Report], made: Sequence[Report]) -> bool:
    return not wanted or any(
        matches(wanted[0], one) and _paired_off(wanted[1:], [*made[:index], *made[index + 1 :]])
        for index, one in enumerate(made)
    )
