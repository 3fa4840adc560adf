"""The GM's own modifiers. Their conditions are data, and are only compared."""

from collections.abc import Collection, Mapping

from savage_rules import work
from savage_rules.figure import Figure
from savage_rules.house_rules import FARTHEST, OwnModifier
from savage_rules.modifiers import Modifier, Modifiers
from savage_rules.record import record
from savage_rules.sheet import Weapon

_STEPS_A_ROW = 3
# Each that holds is also summed, stored and written on a card.
_STEPS_A_MODIFIER = 15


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
    """Add those whose conditions hold. One that the roller has added under the same name counts once."""
    work.spend(_STEPS_A_ROW * len(rows))
    facts = _facts_of(situation)
    own = [
        Modifier(key=key, value=row.value, names=row.names or (key,))
        for key, row in rows.items()
        if row.enabled and _holds(row, situation, facts)
    ]
    work.spend(_STEPS_A_MODIFIER * len(own))
    keys = {one.key for one in own}
    names = _folded([name for one in own for name in one.names] if any(m.label for m in modifiers) else ())
    others = (one for one in modifiers if one.key not in keys and names.isdisjoint(_folded([one.label])))
    return (*others, *own)


def _facts_of(now: Situation) -> dict[str, set[str]]:
    """Return what is so, under the name of each condition that is a list."""
    return {
        "attacker_status": _folded(now.attacker.statuses),
        "target_status": _folded(now.target.statuses),
        "attacker_edge": _folded(_edges(now.attacker)),
        "target_edge": _folded(_edges(now.target)),
        "weapon": _folded((now.weapon.name, now.weapon.group) if now.weapon else ()),
        "skill": _folded((now.skill,)),
    }


def _holds(row: OwnModifier, now: Situation, facts: Mapping[str, set[str]]) -> bool:
    rise = now.attacker.place.z - now.target.place.z
    any_distance = (row.min_distance, row.max_distance) == (0, FARTHEST)
    return (
        row.attack in ("any", "melee" if now.melee else "ranged")
        and row.free_attack in ("any", "only" if now.free else "never")
        and row.height in ("any", "above" if rise > 0 else "below" if rise < 0 else "level")
        and row.attacker_side in ("any", now.attacker.side)
        and (
            any_distance
            or (now.distance is not None and row.min_distance <= now.distance <= row.max_distance)
        )
        and all(_folded(wanted) & actual for name, actual in facts.items() if (wanted := getattr(row, name)))
    )


def _edges(figure: Figure) -> list[str]:
    """By swid, or as the sheet names them."""
    return [*figure.sheet.edges, *(e.name for e in figure.sheet.edge_items if e.key in figure.sheet.edges)]


def _folded(names: Collection[str]) -> set[str]:
    """Return names as they are compared: without case, and with any kind of space as a plain one."""
    work.spend(len(names))
    return {" ".join(name.casefold().split()) for name in names}
