"""Gang Up counts the attacker's allies around the target, less its enemies there."""

from collections.abc import Iterable

from savage_rules import work
from savage_rules.combat.edges import granted
from savage_rules.figure import SHAKEN, Figure, Reason, Who
from savage_rules.grid.grids import Grid
from savage_rules.house_rules import GangUpRules
from savage_rules.record import record


@record
class GangUp:
    """This holds a Gang Up bonus, with who counted towards it and who did not."""

    bonus: int
    allies: tuple[Who, ...] = ()
    enemies: tuple[Who, ...] = ()
    left_out: tuple[Reason, ...] = ()
    capped: bool = False
    blocked: int = 0


def gang_up(
    attacker: Figure, target: Figure, others: Iterable[Figure], grid: Grid, rules: GangUpRules
) -> GangUp:
    """Count the figures around the target, apply the cap, and take off what its Edges block."""
    allies, enemies, left_out = list[Who](), list[Who](), list[Reason]()
    for other in others:
        if other.id in (attacker.id, target.id) or not grid.near(other.place, target.place):
            continue
        work.spend(10)
        if why := _why_not(other, attacker, target, grid, rules):
            left_out.append(Reason(who=other.who, why=why))
        else:
            (enemies if other.opposes(attacker) else allies).append(other.who)
    margin = max(0, len(allies) - len(enemies))
    held = min(margin, rules.cap)
    blocked = min(held, granted(target.sheet, "less_gang_up", rules)) if held else 0
    return GangUp(
        bonus=held - blocked,
        allies=tuple(allies),
        enemies=tuple(enemies),
        left_out=tuple(left_out),
        capped=margin > held,
        blocked=blocked,
    )


def _why_not(other: Figure, attacker: Figure, target: Figure, grid: Grid, rules: GangUpRules) -> str | None:
    if other.hidden:
        return "hidden"
    if "neutral" in (other.side, attacker.side):
        return "neutral"
    if not grid.adjacent(other.place, target.place):
        return "wall"
    if other.disabled_by and not (rules.shaken_counts and other.disabled_by in SHAKEN):
        return other.disabled_by
    if other.posture == "prone" and not rules.prone_counts:
        return "prone"
    if (
        rules.cancel_needs_attacker
        and other.opposes(attacker)
        and not grid.adjacent(other.place, attacker.place)
    ):
        return "far_from_attacker"
    return None
