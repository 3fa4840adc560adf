"""The modifiers and the target number of an attack."""

from collections.abc import Iterable
from typing import Literal

from savage_rules.combat.gang_up import GangUp, gang_up
from savage_rules.combat.posture import low_target, parry_of
from savage_rules.combat.weapons import WeaponChoice
from savage_rules.figure import Figure, Posture
from savage_rules.grid.grids import Grid
from savage_rules.house_rules import HouseRules
from savage_rules.modifiers import Modifier, Modifiers, named, total_of, without
from savage_rules.record import record
from savage_rules.sheet import Weapon

Flag = Literal[
    "out_of_reach",
    "out_of_range",
    "no_sight",
    "not_able",
    "second_action",
    "not_standard",
    "unmeasured",
    "no_range",
    "guessed_weapon",
    "guessed_type",
]


@record
class Defence:
    tn: int
    parry: int | None = None
    """Before posture; None when the attack is not against Parry."""
    posture: Posture = "standing"


@record
class Weighing:
    modifiers: Modifiers
    defence: Defence
    distance: float | None
    gang_up: GangUp | None
    flags: tuple[Flag, ...]


def sheet_bonuses(
    attacker: Figure, target: Figure, arms: WeaponChoice, melee: bool, rules: HouseRules
) -> Modifiers:
    """What the game system would add to an attack, for when the referee rolls in its place."""
    sheet, weapon = attacker.sheet, arms.weapon
    return (
        *named(
            vulnerable=rules.attack.vulnerable if target.statuses & {"vulnerable", "stunned"} else 0,
            scale=target.sheet.scale - sheet.scale,
        ),
        *([Modifier(key="weapon", value=weapon.bonus, label=weapon.name)] if weapon and weapon.bonus else []),
        *sheet.attack_bonuses,
        *(sheet.melee_bonuses if melee else sheet.ranged_bonuses),
    )


def weigh(
    attacker: Figure,
    target: Figure,
    arms: WeaponChoice,
    melee: bool,
    brought: Modifiers,
    others: Iterable[Figure],
    grid: Grid | None,
    rules: HouseRules,
) -> Weighing:
    """Exchange the modifiers that the referee owns. What it cannot work out stays as the roll had it."""
    modifiers, ganging, distance = brought, None, None
    flags = _guesses(arms)
    if attacker.disabled_by:
        flags.append("not_able")
    if rules.posture.enabled:
        own = rules.posture.stance(attacker.posture).melee if melee else 0
        modifiers = (*without(modifiers, ["posture"]), *named(posture=own))
    adjacent = grid is not None and grid.adjacent(attacker.place, target.place)
    if grid is None:
        flags.append("unmeasured")
    else:
        distance = grid.distance(attacker.place, target.place)
        if rules.gang_up.enabled:
            ganging = gang_up(attacker, target, others, grid, rules.gang_up) if melee else None
            modifiers = (*named(gang_up=ganging.bonus if ganging else 0), *without(modifiers, ["gang_up"]))
        if melee:
            modifiers = without(modifiers, ["range", "low_target"])
            reach = 1 + (arms.weapon.reach if arms.weapon else 0)
            flags += [] if grid.adjacent(attacker.place, target.place, reach) else ["out_of_reach"]
        else:
            modifiers, range_flags = _with_range(modifiers, arms.weapon, distance, rules)
            modifiers = _with_low_target(modifiers, target, distance, rules)
            flags += range_flags + ([] if grid.in_sight(attacker.place, target.place) else ["no_sight"])
    defence = (
        Defence(tn=parry_of(target, rules), parry=target.sheet.parry, posture=target.posture)
        if melee or adjacent
        else Defence(tn=rules.attack.ranged_tn)
    )
    return Weighing(
        modifiers=modifiers, defence=defence, distance=distance, gang_up=ganging, flags=tuple(flags)
    )


def _guesses(arms: WeaponChoice) -> list[Flag]:
    guesses: dict[Flag, bool] = {"guessed_weapon": arms.assumed, "guessed_type": arms.guessed}
    return [flag for flag, made in guesses.items() if made]


def _with_range(
    modifiers: Modifiers, weapon: Weapon | None, distance: float, rules: HouseRules
) -> tuple[Modifiers, list[Flag]]:
    if not weapon or not weapon.bands:
        return modifiers, ["no_range"]
    rest = without(modifiers, ["range"])
    for upper_end, penalty in zip(weapon.bands, rules.attack.range_penalties, strict=False):
        if distance <= upper_end:
            return (*named(range=penalty), *rest), []
    return (*named(range=rules.attack.beyond_range), *rest), ["out_of_range"]


def _with_low_target(modifiers: Modifiers, target: Figure, distance: float, rules: HouseRules) -> Modifiers:
    """Lying low does not add to cover: the worse stays, and cover on a tie."""
    if not rules.posture.enabled:
        return modifiers
    rest = without(modifiers, ["low_target"])
    penalty = low_target(target, distance, rules)
    if penalty < min(0, total_of(rest, "cover")):
        return (*without(rest, ["cover"]), *named(low_target=penalty))
    return rest
