"""A ruling in a line, and how two versions of one differ."""

from collections.abc import Collection, Iterator
from functools import partial
from operator import attrgetter
from typing import Any

from savage_bridge.chat.render import signed, trait_name
from savage_bridge.reports.campaign_words import name_of, what_of
from savage_bridge.scenarios.report import FIELDS
from savage_rules.engine.kind import Facts, subject_of
from savage_rules.engine.ruling import Ruling
from savage_rules.features.actions.rulings import Action
from savage_rules.features.attacks.rulings import Attack
from savage_rules.features.campaign.rulings import CampaignEntry, Cast, Correction, MadnessRoll, Rest
from savage_rules.features.damage.rulings import Damage
from savage_rules.features.free_attacks.rulings import FreeAttack
from savage_rules.features.gear import KitChange
from savage_rules.features.holds.rulings import Hold
from savage_rules.features.movement.rulings import Move
from savage_rules.features.shaken.rulings import Shake
from savage_rules.features.trait_rolls.rulings import Roll
from savage_rules.figure import Who
from savage_rules.language import words
from savage_rules.language.translation import N_, amount_in, name_in, translate

# What happens to a ruling afterwards is no part of what was ruled.
_BOOKKEEPING = ("number", "secret", "undone", "overridden", "state", "applied")
_IN_THE_HEADLINE = ("figure", "by", "on", "weapon", "trait", "outcomes", "occasion")
_ALSO_COMPARED: dict[str, Facts[Any]] = {
    "rest": {"long_enough": lambda rest: rest.days >= rest.needed},
    "voyage": {"next_roll": attrgetter("next_roll")},
    "learn": {name: attrgetter(f"spell.{name}") for name in ("cost", "damage", "ap")},
}
# A line of the log leaves these out, since its other words say them, or its card says them better.
_ONLY_IN_CHANGES = ("relic", "found", "figures", "next_roll", "sailed", "long_enough")
_KIT = {
    "pack": N_("The pack weighs"),
    "dropped": N_("Drops the pack"),
    "specialities": N_("Speciality"),
    "group": N_("group"),
    "reach": N_("Reach"),
    "pump": N_("pump action"),
}
_LABELS = {
    "long_enough": N_("Long enough to help"),
    "next_roll": N_("Days to the next roll"),
    "overloaded": N_("Overloaded"),
    "caught": N_("Caught"),
    "at": N_("Square"),
    "trigger": N_("Trigger"),
    "distance": N_("Distance"),
    "flags": N_("Problems"),
    "figures": N_("Figures"),
    "candidates": N_("Figures"),
    "side": N_("Side"),
    "first": N_("Go first"),
    "declared": N_("Actions"),
    "count": N_("Squares"),
    "damage": N_("Damage"),
    "sailed": N_("Under sail since the last rest"),
    "hands": N_("Crew"),
    "crew_total": N_("Crew’s roll"),
}
_WORDS = {
    "outcome": "result",
    "problems": "result",
    "trigger": "trigger",
    "flags": "flag",
    "side": "side",
    "causes": "idle",
}
_STATES = {"open": N_("Open"), "taken": N_("Struck"), "passed": N_("Passed"), "withdrawn": N_("Withdrawn")}


def is_worth_showing(ruling: Ruling) -> bool:
    """An action that was merely noted is no ruling to a GM."""
    return not (isinstance(ruling, Action) and ruling.declared is None)


def figures_in(ruling: Ruling) -> Iterator[Who]:
    yield from filter(None, [subject_of(ruling)])
    for value in vars(ruling).values():
        for one in value if isinstance(value, tuple) else (value,):
            if isinstance(one, Who):
                yield one


def essence(ruling: Ruling) -> dict[str, Any]:
    return {name: get(ruling) for name, get in FIELDS[ruling.kind].items() if name not in _BOOKKEEPING}


def compared(ruling: Ruling) -> dict[str, Any]:
    """Return all that a replay compares, which is more than a scenario can expect."""
    return essence(ruling) | {name: get(ruling) for name, get in _ALSO_COMPARED.get(ruling.kind, {}).items()}


def headline(ruling: Ruling, language: str) -> str:
    subject, target = subject_of(ruling), getattr(ruling, "on", None)
    names = " → ".join(name_of(who, language) for who in (subject, target) if isinstance(who, Who))
    kind = translate(language, words.KINDS[ruling.kind])
    return f"{names}: {kind}" if names else kind.capitalize()


def result(ruling: Ruling, language: str) -> str:
    _ = partial(translate, language)
    match ruling:
        case Roll():
            score = _("{total} vs {tn}", total=ruling.total, tn=ruling.tn) if ruling.results else ""
            level = f"{_('Level of madness')} {ruling.level}" if isinstance(ruling, MadnessRoll) else ""
            trait = (
                "" if isinstance(ruling, Attack) else ruling.trait_name or trait_name(language, ruling.trait)
            )
            parts = [trait, _(words.RESULTS[ruling.outcome]), score, level]
        case Move():
            spent, allowance = (amount_in(language, number) for number in (ruling.spent, ruling.allowance))
            parts = [
                _("Pace {spent} of {allowance}", spent=spent, allowance=allowance),
                *(_(words.PROBLEMS[one]) for one in ruling.problems),
            ]
        case FreeAttack():
            parts = [_(words.TRIGGERS[ruling.provocation.trigger]), _(_STATES[ruling.state])]
        case Damage():
            wounds = f"{_(words.FIELDS['wounds'])} {ruling.wounds}" if ruling.wounds else ""
            parts = [
                _("{total} vs {tn}", total=ruling.total, tn=ruling.toughness),
                _(words.FIELDS["shaken"]) * ruling.shaken,
                wounds,
            ]
        case Cast():
            parts = [name_in(language, ruling.spell.names), *_stated(ruling, language)]
        case Correction():
            parts = [
                _("Purse") if ruling.field == "purse" else _("Day"),
                signed(ruling.amount) if ruling.added else str(ruling.amount),
                ruling.reason,
            ]
        case Rest() if ruling.days < ruling.needed:
            parts = [
                *_stated(ruling, language, _ONLY_IN_CHANGES),
                _("Too short to help. Days needed: {days}.", days=ruling.needed),
            ]
        case _ if isinstance(ruling, CampaignEntry):
            parts = [what_of(ruling, language), *_stated(ruling, language, _ONLY_IN_CHANGES)]
        case KitChange():
            parts = [ruling.about, f"{_(_KIT[ruling.field])}: {_listed('', ruling.value, {}, language)}"]
        case Shake():
            parts = [
                _(words.TABLES["why"][ruling.status]) if ruling.on else _("Over"),
                *_stated(ruling, language),
            ]
        case Hold():
            parts = [ruling.action]
        case _:
            parts = _stated(ruling, language)
    return " · ".join(filter(None, parts))


def changes(before: Ruling, after: Ruling, language: str) -> list[tuple[str, str, str]]:
    """Each with its label, its old value and its new."""
    old, new = _facts(before, language), _facts(after, language)
    rows = (
        (label, old.get(name, (label, "0"))[1], new.get(name, (label, "0"))[1])
        for name, (label, _) in {**old, **new}.items()
    )
    return [row for row in rows if row[1] != row[2]]


def _stated(ruling: Ruling, language: str, but: Collection[str] = ()) -> list[str]:
    """List the facts that have a label and are more than nothing."""
    return [
        f"{label}: {text}"
        for name, (label, text) in _facts(ruling, language).items()
        if label != name and name not in but and text not in ("—", "0")
    ]


def _facts(ruling: Ruling, language: str) -> dict[str, tuple[str, str]]:
    names, facts = {who.id: who.name for who in figures_in(ruling)}, dict[str, tuple[str, str]]()
    for name, value in compared(ruling).items():
        if name == "modifiers":
            own = {one.key: one.names for one in getattr(ruling, "weighed", ()) if one.names}
            for key, number in value.items():
                title = name_in(language, own[key]) if key in own else words.field_name(language, key)
                facts[f"+{key}"] = title, signed(number)
        elif name not in _IN_THE_HEADLINE:
            label = _LABELS.get(name) or words.FIELDS.get(name)
            facts[name] = translate(language, label) if label else name, _listed(name, value, names, language)
    return facts


def _listed(name: str, value: object, names: dict[str, str], language: str) -> str:
    values = value if isinstance(value, list | tuple) else [value]
    return ", ".join(_text(name, one, names, language) for one in values) or "—"


def _text(name: str, value: object, names: dict[str, str], language: str) -> str:
    if isinstance(value, bool):
        return translate(language, words.RESULTS["yes" if value else "no"])
    if isinstance(value, int | float):
        return amount_in(language, value)
    text = words.TABLES[_WORDS[name]].get(str(value)) if name in _WORDS else None
    return translate(language, text) if text else names.get(str(value), "" if value is None else str(value))
