"""This module reads the catalogue of Edges, and says what a sheet's Edges are worth.

The catalogue is `features/edges/catalogue.toml`, whose first lines explain a row. A rule asks for a
`Grant`, and never for an Edge by its name.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from operator import attrgetter
from typing import Literal, Self

from pydantic import ConfigDict, Field, TypeAdapter, model_validator

from savage_rules.combat.edge_file import shipped_text
from savage_rules.house_rules import HouseRules, OwnModifier
from savage_rules.modifiers import ModifierKey, RollKind
from savage_rules.presets import DEFAULT_PRESET, preset_settings
from savage_rules.record import record
from savage_rules.settings import Bonus, Count, Section
from savage_rules.sheet import Sheet

Grant = Literal[
    "extractions",
    "first_strikes",
    "ignores_off_hand",
    "initiative_extra_dice",
    "initiative_reroll_up_to",
    "initiative_worst_of",
    "less_gang_up",
]
# The rule that asks for a grant is handed only this section of the house rules.
_SECTIONS: dict[Grant, str | None] = {
    "extractions": "free_attack",
    "first_strikes": "free_attack",
    "ignores_off_hand": None,
    "initiative_extra_dice": "initiative",
    "initiative_reroll_up_to": "initiative",
    "initiative_worst_of": "initiative",
    "less_gang_up": "gang_up",
}
_NEED_A_TARGET = frozenset(
    (
        "attack",
        "free_attack",
        "height",
        "min_distance",
        "max_distance",
        "target_status",
        "target_edge",
        "weapon",
    )
)


class FromSetting(Section):
    """This stands for a number that the house rules set."""

    model_config = ConfigDict(defer_build=True)

    setting: str
    item: Count | None = None
    """A setting that is a list needs the number's place in it, counted from 0."""

    @model_validator(mode="after")
    def _is_a_number(self) -> Self:
        usual: object = preset_settings(DEFAULT_PRESET).get(self.setting)
        if self.item is not None:
            usual = usual[self.item] if isinstance(usual, tuple) and self.item < len(usual) else None
        if type(usual) is not int:
            raise ValueError(f"{self.setting} is not a whole number in the house rules")
        return self

    def read(self, rules: Section) -> int:
        """Read the number from the house rules, or from the section of them that holds it."""
        section, _, name = self.setting.partition(".")
        value = attrgetter(name)(getattr(rules, section) if type(rules) is HouseRules else rules)
        return int(value if self.item is None else value[self.item])


class EdgeModifier(OwnModifier):
    """An Edge adds this to its owner's rolls. In its conditions, the attacker is whoever rolls."""

    model_config = ConfigDict(defer_build=True)

    value: Bonus | FromSetting = 0  # type: ignore[assignment]
    roll: RollKind = "attack"
    rolled_by: Literal["anyone", "referee"] = "anyone"
    key: ModifierKey | None = None

    @model_validator(mode="after")
    def _fits_its_roll(self) -> Self:
        if self.roll in ("recovery", "trait") and (unfit := self.model_fields_set & _NEED_A_TARGET):
            raise ValueError(f"a {self.roll} roll has no {', '.join(sorted(unfit))}")
        return self


class Edge(Section):
    """One row of the catalogue says what an Edge, a Hindrance or an ability does."""

    model_config = ConfigDict(defer_build=True)

    name: str = ""
    modifiers: tuple[EdgeModifier, ...] = ()
    grants: dict[Grant, Count | FromSetting] = Field(default_factory=dict)
    replaces: tuple[str, ...] = ()
    any_natural_weapon: bool = False

    @model_validator(mode="after")
    def _settings_are_in_reach(self) -> Self:
        for grant, amount in self.grants.items():
            if isinstance(amount, FromSetting) and amount.setting.partition(".")[0] != _SECTIONS[grant]:
                raise ValueError(f"{grant} cannot be read from {amount.setting}")
        return self


@record
class Catalogue:
    """The catalogue holds its rows by swid, with indexes that spare most sheets a search."""

    rows: Mapping[str, Edge]
    granting: Mapping[Grant, tuple[str, ...]]
    modifying: Mapping[RollKind, tuple[str, ...]]
    replaced_by: Mapping[str, tuple[str, ...]]

    def counts(self, swid: str, sheet: Sheet) -> bool:
        """Say whether the sheet has this Edge, and none that replaces it."""
        return swid in sheet.edges and sheet.edges.isdisjoint(self.replaced_by.get(swid, ()))


def read_catalogue(text: str) -> Catalogue:
    """Read a catalogue from TOML, and raise ValueError at a row that could never work."""
    rows = TypeAdapter(dict[str, Edge]).validate_python(tomllib.loads(text))
    modifying: dict[RollKind, tuple[str, ...]] = {}
    replaced_by: dict[str, tuple[str, ...]] = {}
    for swid, row in rows.items():
        if unknown := set(row.replaces) - (rows.keys() - {swid}):
            raise ValueError(f"{swid} replaces {', '.join(sorted(unknown))}, which is no other row")
        for older in row.replaces:
            replaced_by[older] = (*replaced_by.get(older, ()), swid)
        for kind in {one.roll for one in row.modifiers}:
            modifying[kind] = (*modifying.get(kind, ()), swid)
    granting = {grant: tuple(swid for swid in rows if grant in rows[swid].grants) for grant in _SECTIONS}
    return Catalogue(rows=rows, granting=granting, modifying=modifying, replaced_by=replaced_by)


@cache
def catalogue() -> Catalogue:
    """Return the catalogue in play, which is read when it is first needed."""
    return read_catalogue(shipped_text())


def grants(sheet: Sheet, grant: Grant) -> bool:
    """Say whether any of the sheet's Edges has this grant, whatever its number."""
    return bool(sheet.edges) and not sheet.edges.isdisjoint(catalogue().granting[grant])


def granted(sheet: Sheet, grant: Grant, section: Section) -> int:
    """Add up what the sheet's Edges grant. `section` is that of the rule which asks, such as `gang_up`."""
    if not sheet.edges:
        return 0
    known, total = catalogue(), 0
    for swid in known.granting[grant]:
        if known.counts(swid, sheet):
            total += amount_of(known.rows[swid].grants[grant], section)
    return total


def edges_granting(sheet: Sheet, *wanted: Grant) -> tuple[str, ...]:
    """List the sheet's Edges that have one of these grants, in the catalogue's order."""
    rows = catalogue().rows
    return tuple(
        swid for swid in rows if swid in sheet.edges and not rows[swid].grants.keys().isdisjoint(wanted)
    )


def edge_modifiers(sheet: Sheet, kind: RollKind) -> list[tuple[str, EdgeModifier]]:
    """List what the sheet's Edges may add to this kind of roll, each with its Edge's swid."""
    if not sheet.edges:
        return []
    known = catalogue()
    held = [swid for swid in known.modifying.get(kind, ()) if known.counts(swid, sheet)]
    return [(swid, one) for swid in held for one in known.rows[swid].modifiers if one.roll == kind]


def name_of(swid: str) -> str:
    """Return the English name of a row, or its swid if it has none."""
    return catalogue().rows[swid].name or swid


def natural_weapon_edges() -> list[str]:
    """List the rows that any ability which is a natural weapon counts as."""
    return [swid for swid, row in catalogue().rows.items() if row.any_natural_weapon]


def amount_of(amount: int | FromSetting, rules: Section) -> int:
    """Return a row's number, which may be a setting."""
    return amount if isinstance(amount, int) else amount.read(rules)
