"""This module tests the conditions of a GM's own modifiers and of Edges. They are data, and never run."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from savage_rules import work
from savage_rules.figure import Figure
from savage_rules.house_rules import FARTHEST, OwnModifier
from savage_rules.modifiers import Modifier, Modifiers
from savage_rules.record import record
from savage_rules.sheet import Weapon

R = TypeVar("R", bound=OwnModifier)

_STEPS_A_ROW = 3
# Each that holds is also summed, stored and written on a card.
_STEPS_A_MODIFIER = 15


@record
class Situation:
    """A situation holds the facts of a roll that a condition can ask about."""

    attacker: Figure
    target: Figure | None
    weapon: Weapon | None
    skill: str
    melee: bool
    free: bool
    distance: float | None


def with_own(modifiers: Modifiers, situation: Situation, rows: Mapping[str, OwnModifier]) -> Modifiers:
    """Add those of the GM's own modifiers whose conditions hold."""
    holding = rows_that_hold(rows.items(), situation)
    return with_named(
        modifiers, [Modifier(key=key, value=row.value, names=row.names or (key,)) for key, row in holding]
    )


def rows_that_hold(rows: Collection[tuple[str, R]], situation: Situation) -> list[tuple[str, R]]:
    """Pick out the rows, each with its key, that are switched on and whose conditions all hold."""
    work.spend(_STEPS_A_ROW * len(rows))
    facts = _facts_of(situation)
    return [(key, row) for key, row in rows if row.enabled and _holds(row, situation, facts)]


def with_named(modifiers: Modifiers, own: Sequence[Modifier]) -> Modifiers:
    """Add modifiers with names of their own. One that the roller has added by that name counts once."""
    work.spend(_STEPS_A_MODIFIER * len(own))
    keys = {one.key for one in own}
    names = _folded([name for one in own for name in one.names] if any(m.label for m in modifiers) else ())
    others = (one for one in modifiers if one.key not in keys and names.isdisjoint(_folded([one.label])))
    return (*others, *own)


def _facts_of(now: Situation) -> dict[str, set[str]]:
    """Return what is so, under the name of each condition that is a list."""
    return {
        "attacker_status": _folded(now.attacker.statuses),
        "target_status": _folded(now.target.statuses if now.target else ()),
        "attacker_edge": _folded(_edges(now.attacker)),
        "target_edge": _folded(_edges(now.target) if now.target else ()),
        "weapon": _folded((now.weapon.name, now.weapon.group) if now.weapon else ()),
        "skill": _folded((now.skill,)),
    }


def _holds(row: OwnModifier, now: Situation, facts: Mapping[str, set[str]]) -> bool:
    rise = now.attacker.place.z - now.target.place.z if now.target else 0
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
    """List the figure's Edges by swid, and again as its sheet names them."""
    return [*figure.sheet.edges, *(e.name for e in figure.sheet.edge_items if e.key in figure.sheet.edges)]


def _folded(names: Collection[str]) -> set[str]:
    """Return names as they are compared: without case, and with any kind of space as a plain one."""
    work.spend(len(names))
    return {" ".join(name.casefold().split()) for name in names}
