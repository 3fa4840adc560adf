"""Where a figure can still get to, and where it cannot without provoking."""

import heapq
import itertools
from collections.abc import Callable, Sequence
from functools import cache

from savage_rules.combat.free_attacks import TurnSoFar, examine, zone_of
from savage_rules.figure import Figure, FigureId
from savage_rules.grid.diagonals import length
from savage_rules.grid.grids import Grid
from savage_rules.grid.place import Place
from savage_rules.house_rules import HouseRules

Circled = frozenset[FigureId]
"""The enemies in whose zone one step has been taken. A second would provoke."""


def reachable(
    mover: Figure,
    pace: float,
    diagonals: int,
    others: Sequence[Figure],
    so_far: TurnSoFar,
    grid: Grid,
    rules: HouseRules,
) -> tuple[set[Place], set[Place]]:
    """Where it can stop: with a safe path, and without. Enemies bar the way, and allies do not."""
    standing = [other for other in others if other.id != mover.id and not other.taken_out]
    enemies = [other for other in standing if other.opposes(mover)]
    factor = rules.posture.stance(mover.posture).step

    def overlaps(place: Place, figures: Sequence[Figure]) -> bool:
        return any(grid.near(place, figure.place, within=0) for figure in figures)

    @cache
    def next_places(place: Place) -> list[Place]:
        return [there for there in grid.next_places(place) if not overlaps(there, enemies)]

    @cache
    def watchers(place: Place) -> tuple[Figure, ...]:
        return tuple(enemy for enemy in enemies if grid.near(enemy.place, place, zone_of(enemy, rules)))

    @cache
    def safely(here: Place, there: Place, circled: Circled) -> Circled | None:
        near = {enemy.id: enemy for enemy in (*watchers(here), *watchers(there))}
        counts = TurnSoFar(
            circled=dict.fromkeys(circled, 1), offered=so_far.offered, struck_first=so_far.struck_first
        )
        passage = examine(mover, [(here, there)], near.values(), counts, grid, rules)
        return None if passage.provocations else circled.union(passage.circled)

    def search(step: Callable[[Place, Place, Circled], Circled | None], circled: Circled) -> set[Place]:
        order = itertools.count()
        frontier = [(0.0, next(order), mover.place, diagonals % 2, circled)]
        seen: dict[tuple[Place, int], list[Circled]] = {}
        while frontier:
            spent, _, here, parity, circled = heapq.heappop(frontier)
            # An earlier arrival was cheaper; if it has used up no more, this one can do nothing new.
            if any(earlier <= circled for earlier in seen.get((here, parity), ())):
                continue
            seen.setdefault((here, parity), []).append(circled)
            for there in next_places(here):
                straight, diagonal = grid.steps(here, there)
                cost = length(straight, parity + diagonal, grid.diagonals) - length(0, parity, grid.diagonals)
                total = round(spent + cost * factor, 2)
                if total <= pace and (after := step(here, there, circled)) is not None:
                    heapq.heappush(frontier, (total, next(order), there, (parity + diagonal) % 2, after))
        return {place for place, _ in seen if place != mover.place and not overlaps(place, standing)}

    safe = search(safely, frozenset(enemy for enemy, steps in so_far.circled.items() if steps))
    return safe, search(lambda _here, _there, circled: circled, frozenset()) - safe
