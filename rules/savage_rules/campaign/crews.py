"""What a ship's crew does to its captain's roll."""

from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import ceil
from typing import Literal, get_args

from savage_rules.campaign.books import Ship
from savage_rules.campaign.settings import CrewRules
from savage_rules.dice import RAISE, STANDARD_TN, Degree, Throw
from savage_rules.figure import Who
from savage_rules.language.translation import translate
from savage_rules.record import record

DICE = (4, 6, 8, 10, 12)

_CREW = "crew "

Fault = Literal["short_handed", "weak", "half_missing", "unskilled"]


@record
class Muster:
    counted: int
    needs: int
    sides: int | None
    """The group's die has this many sides. With nobody aboard there is no die."""
    faults: tuple[Fault, ...]
    penalty: int


def muster(ship: Ship, rules: CrewRules) -> Muster:
    """Judge a crew. Its numbers and its skill are judged apart, and only the worse penalty applies."""
    counted = sum(hands for sides, hands in ship.serving if rules.everyone_counts or sides >= rules.able_die)
    mean = Fraction(sum(sides * hands for sides, hands in ship.serving), max(1, ship.hands))
    unskilled = 2 * sum(hands for sides, hands in ship.serving if not sides) > ship.hands
    sides = DICE[0] if unskilled else min(DICE, key=lambda die: (abs(die - mean), die))
    faults = list[Fault]()
    if counted < ship.needs:
        faults.append("half_missing" if 2 * counted < ship.needs else "short_handed")
    if unskilled:
        faults.append("unskilled")
    elif ship.hands and sides < rules.able_die:
        faults.append("weak")
    hopeless = "half_missing" in faults or unskilled
    return Muster(
        counted=counted,
        needs=ship.needs,
        sides=sides if ship.hands else None,
        faults=tuple(faults),
        penalty=rules.hopeless if hopeless else rules.weak if faults else 0,
    )


def fumbled(throw: Throw) -> bool:
    return throw.dice[0].faces[0] == 1


def crew_bonus(throw: Throw, total: int, rules: CrewRules) -> int:
    return rules.fumble if fumbled(throw) else max(0, 1 + (total - STANDARD_TN) // RAISE) * rules.per_success


def voyage_factor(outcome: str, factors: tuple[Decimal, ...]) -> Decimal:
    """Choose among the factors for a critical failure, a failure, a success and a raise."""
    return factors[get_args(Degree).index(outcome)]


def voyage_length(days: int, factor: Decimal) -> int:
    return ceil(days * factor)


def crew_of(ship: Ship) -> str:
    """Give the name under which the books keep the madness of a ship's unnamed hands."""
    return _CREW + ship.key


def is_crew(person: str) -> bool:
    return person.startswith(_CREW)


def name_of(who: Who, language: str) -> str:
    """Name a figure, or a ship's unnamed crew, which is stored under the name of its ship."""
    if not is_crew(who.id):
        return who.name
    _ = partial(translate, language)
    return _("Crew") if who.name == "crew" else _("Crew of {ship}", ship=who.name)
