"""This module reads a prepared `swade` actor, and takes back out what the system has already applied."""

from collections.abc import Iterable, Mapping

from savage_bridge.foundry.labels import in_force, whole_number
from savage_bridge.foundry.messages import ModifierData
from savage_bridge.foundry.sharing import Once
from savage_bridge.foundry.swade import Actor, Item, PaceData, TraitData
from savage_bridge.foundry.weapons import NATURAL, is_called, weapons_of
from savage_rules.combat.edges import natural_weapon_edges
from savage_rules.combat.weapons import is_ambidextrous
from savage_rules.language.labels import label_pattern
from savage_rules.language.names import edge_key, specialities_in, trait_key
from savage_rules.modifiers import Modifier, Modifiers, total_of, without
from savage_rules.sheet import MAX_WOUND_PENALTY, EdgeItem, Sheet, Trait, share_ignored, usual_most_wounds

TYPES_WITH_SHEETS = ("character", "npc")

# These are what the game system has put into a prepared sheet, whatever the house rules say.
_PRONE_PARRY = -2
_ENCUMBERED_PACE = 2
_ARCANE = label_pattern("sheets", "arcane_background", within="^{}")
# The referee adds these itself, from the statuses and counters.
_STATE_MODIFIERS = ("wounds", "fatigue", "distracted", "posture")

_BonusesByKey = tuple[tuple[str, Modifiers], ...]


def read_sheet(actor: Actor, once: Once | None = None) -> Sheet:
    """Translate an actor into the referee's sheet. Actors that are read with one `once` share the work."""
    once, system, stats, items = once or Once(), actor.system, actor.system.stats, actor.items
    wounds = max(0, system.wounds.value - system.wounds.ignored)
    more_wounds_ignored, more_fatigue_ignored = share_ignored(system.wounds_or_fatigue.ignored, wounds)
    holds_prone = system.details.auto_calc_parry and "prone" in actor.statuses
    pool, points = _power_points(system.power_points)
    edges = once(_edge_keys, items)
    parry_skill = once(_parry_skill, items, system.details.parry_base_swid or actor.settings.parry_base_swid)
    bonuses = {key: _bonuses(modifiers) for key, modifiers in stats.global_mods.items() if modifiers}
    shared = tuple(bonuses.items())
    traits = once(_skills, items, shared, once.inner) | once(_attributes, system.attributes, shared)
    if parry_skill in traits:
        traits.setdefault("fighting", traits[parry_skill])
    return Sheet(
        wild_card=actor.is_wildcard,
        parry=stats.parry.value - _PRONE_PARRY * holds_prone,
        parry_skill=parry_skill,
        pace=_unhurt_pace(actor, min(MAX_WOUND_PENALTY, wounds)),
        pace_lost_to_load=_ENCUMBERED_PACE * (system.encumbered and actor.settings.apply_encumbrance),
        running_die=system.pace.running.die if system.pace else stats.speed.running_die,
        running_bonus=system.pace.running.mod if system.pace else stats.speed.running_mod,
        toughness=stats.toughness.value,
        armor=stats.toughness.armor,
        scale=stats.scale,
        wounds=system.wounds.value,
        most_wounds=usual_most_wounds(actor.is_wildcard) if system.wounds.max is None else system.wounds.max,
        wounds_ignored=system.wounds.ignored + more_wounds_ignored,
        fatigue=max(0, system.fatigue.value - system.fatigue.ignored - more_fatigue_ignored),
        bennies=system.bennies.value,
        load=system.details.encumbrance.value,
        load_limit=system.details.encumbrance.max,
        traits=traits,
        edges=edges,
        weapons=once(weapons_of, items, parry_skill, once(is_ambidextrous, edges)),
        trait_bonuses=bonuses.get("trait", ()),
        attack_bonuses=bonuses.get("attack", ()),
        melee_bonuses=bonuses.get("attackMelee", ()),
        ranged_bonuses=bonuses.get("attackRanged", ()),
        damage_bonuses=bonuses.get("damage", ()),
        ap_bonus=total_of(bonuses.get("ap", ())),
        benny_bonus=total_of(bonuses.get("bennyTrait", ())),
        benny_damage_bonus=total_of(bonuses.get("bennyDamage", ())),
        specialities=once(_specialities, items),
        edge_items=once(_edge_items, items),
        power_pool=pool,
        power_points=points,
        arcane=once(_arcane, items),
    )


def _power_points(pools: Mapping[str, object]) -> tuple[str, int]:
    """Pick the general pool, unless the sheet uses only one that is named after an Arcane Background."""
    used = {
        name: whole_number(pool.get("value")) or 0
        for name, pool in pools.items()
        if isinstance(pool, dict) and (pool.get("max") or pool.get("value"))
    }
    pool = "general" if "general" in used else next(iter(used), "general")
    return pool, max(0, used.get(pool, 0))


def _arcane(items: Iterable[Item]) -> str:
    """Read the source of magic from an Edge such as "Arcane Background (Sorcery)"."""
    backgrounds = (item for item in items if item.type == "edge" and is_called(item, _ARCANE))
    return next((source for item in backgrounds for source in specialities_in(item.name)), "")


def _unhurt_pace(actor: Actor, wound_penalty: int) -> float:
    pace, speed = actor.system.pace, actor.system.stats.speed
    if pace:
        prepared = _prepared_pace(pace)
    elif speed.adjusted is None:
        return speed.value
    else:
        prepared = speed.adjusted
    return prepared + wound_penalty * actor.settings.enable_wound_pace


def _prepared_pace(pace: PaceData) -> float:
    """Find the Pace in use. The Flying status makes flight the base even of a figure with no such Pace."""
    modes = {"ground": pace.ground, "fly": pace.fly, "swim": pace.swim, "burrow": pace.burrow}
    known = [squares for squares in modes.values() if squares is not None]
    if modes.get(pace.base) is None and known:
        return known[0]
    return pace.default if pace.default is not None else modes.get(pace.base) or 0


def _parry_skill(items: Iterable[Item], swid: str) -> str:
    skills = (item for item in items if item.type == "skill" and item.system.swid == swid)
    return next((trait_key(skill.name, swid) for skill in skills if swid), "fighting")


def _bonuses(modifiers: Iterable[ModifierData]) -> Modifiers:
    return without(in_force(modifiers, "sheet"), _STATE_MODIFIERS)


def _skills(items: Iterable[Item], bonuses: _BonusesByKey, once: Once) -> dict[str, Trait]:
    # Of two skills with one key, such as two specialities of Fighting, the better comes last and stays.
    skills = sorted((item for item in items if item.type == "skill"), key=lambda item: item.system.die.sides)
    by_attribute, traits = dict(bonuses), {}
    for skill in skills:
        name, data = skill.name, skill.system
        of_attribute = by_attribute.get(data.attribute, ())
        traits[trait_key(name, data.swid)] = once(_trait, data, name, data.attribute, of_attribute)
    return traits


def _attributes(attributes: Mapping[str, TraitData], bonuses: _BonusesByKey) -> dict[str, Trait]:
    by_attribute = dict(bonuses)
    return {key: _trait(data, "", key, by_attribute.get(key, ())) for key, data in attributes.items()}


def _trait(data: TraitData, name: str, attribute: str, of_attribute: Modifiers) -> Trait:
    own = [Modifier(key="sheet", value=data.die.modifier, label=name)] if data.die.modifier else []
    return Trait(
        name=name,
        sides=data.die.sides,
        wild_sides=data.wild_die.sides,
        past_d12=data.die.modifier,
        attribute=attribute,
        bonuses=(*own, *_bonuses(data.effects), *of_attribute),
    )


def _specialities(items: Iterable[Item]) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for skill in items:
        if skill.type == "skill" and (groups := specialities_in(skill.name)):
            key = trait_key(skill.name, skill.system.swid)
            found[key] = (*found.get(key, ()), *groups)
    return found


def _edge_items(items: Iterable[Item]) -> tuple[EdgeItem, ...]:
    return tuple(
        EdgeItem(id=item.id, key=edge_key(item.name, item.system.swid), name=item.name)
        for item in items
        if item.type == "edge"
    )


def _edge_keys(items: Iterable[Item]) -> frozenset[str]:
    return frozenset(_edges(items))


def _edges(items: Iterable[Item]) -> Iterable[str]:
    for item in items:
        if item.type in ("edge", "hindrance", "ability"):
            yield edge_key(item.name, item.system.swid)
        if item.type == "ability" and is_called(item, NATURAL):
            yield from natural_weapon_edges()
