"""The GM's own modifiers. Their conditions are data, and are only compared."""

from collections.abc import Collection, Mapping

from savage_rules.figure import Figure
from savage_rules.house_rules import FARTHEST, OwnModifier
from savage_rules.modifiers import Modifier, Modifiers
from savage_rules.record import record
from savage_rules.settings import names_of
from savage_rules.sheet import Weapon


@record
class Situation:
    attacker: Figure
    target: Figure
    weapon: Weapon | None
    skill: str
    melee: bool
    free: bool
    distance: float | None


def with_own(modifiers: Modifiers, situation: Situation, rows: Mapping[str, OwnModifier]) -> Modifiers:
    """One that the roller has added under the same name does not count twice."""
    for key, row in rows.items():
        if row.enabled and _holds(row, situation):
            names = names_of(key, rows)
            others = (one for one in modifiers if one.key != key and not _shares([one.label], names))
            modifiers = (*others, Modifier(key=key, value=row.value, names=names))
    return modifiers


def _holds(row: OwnModifier, now: Situation) -> bool:
    rise, weapon = now.attacker.place.z - now.target.place.z, now.weapon
    any_distance = (row.min_distance, row.max_distance) == (0, FARTHEST)
    lists = (
        (row.attacker_status, now.attacker.statuses),
        (row.target_status, now.target.statuses),
        (row.attacker_edge, _edges(now.attacker)),
        (row.target_edge, _edges(now.target)),
        (row.weapon, (weapon.name, weapon.group) if weapon else ()),
        (row.skill, (now.skill,)),
    )
    return (
        row.attack in ("any", "melee" if now.melee else "ranged")
        and row.free_attack in ("any", "only" if now.free else "never")
        and row.height in ("any", "above" if rise > 0 else "below" if rise < 0 else "level")
        and row.attacker_side in ("any", now.attacker.side)
        and (
            any_distance
            or (now.distance is not None and row.min_distance <= now.distance <= row.max_distance)
        )
        and all(not wanted or _shares(wanted, actual) for wanted, actual in lists)
    )


def _edges(figure: Figure) -> list[str]:
    """By swid, or as the sheet names them."""
    return [*figure.sheet.edges, *(e.name for e in figure.sheet.edge_items if e.key in figure.sheet.edges)]


def _shares(some: Collection[str], others: Collection[str]) -> bool:
    return not {one.casefold() for one in some}.isdisjoint(other.casefold() for other in others)
