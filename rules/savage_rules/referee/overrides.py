"""The GM's corrections to a ruling's numbers and results."""

from collections.abc import Sequence
from typing import get_args

from savage_rules.dice import Degree
from savage_rules.figure import Who
from savage_rules.grid.diagonals import tidy
from savage_rules.modifiers import MODIFIER_KEYS, RESULT_FIELDS, Modifiers, by_key
from savage_rules.record import replace
from savage_rules.referee import attacks
from savage_rules.referee.account import settle_turn
from savage_rules.referee.audience import GM_ONLY, User
from savage_rules.referee.campaign.hold import MOST_COGS
from savage_rules.referee.campaign.madness import LONGEST_SPAN
from savage_rules.referee.campaign.ships import MOST_ABOARD
from savage_rules.referee.commands import Set
from savage_rules.referee.desk import Desk, Refused, require_range
from savage_rules.referee.holds import judged_interrupt
from savage_rules.referee.initiative import judged_initiative
from savage_rules.referee.rulings import (
    Act,
    Area,
    Attack,
    Cargo,
    Cast,
    Damage,
    Deal,
    FreeAttack,
    Initiative,
    Interrupt,
    Kept,
    MadnessRoll,
    Move,
    Notice,
    Override,
    Purchase,
    Reload,
    Roll,
    Sale,
    Search,
    Shake,
    TraitRoll,
    Voyage,
)
from savage_rules.referee.state import State
from savage_rules.referee.verdict import ATTACK_OUTCOMES, judged, judged_damage

Value = int | float | str

PACE_FIELDS = ("cost", "spent", "allowance")
NAME_FIELDS = ("first", "caught")
COUNT_FIELDS = ("toughness", "ap", "foes", "loaded", "rounds", "level", "days", "found")
GOODS_FIELDS = ("cogs", "value", "spaces")
FIELDS = (
    *MODIFIER_KEYS,
    *RESULT_FIELDS,
    "problems",
    "shaken",
    "relic",
    *GOODS_FIELDS,
    *PACE_FIELDS,
    *NAME_FIELDS,
    *COUNT_FIELDS,
)

_OF_ATTACKS = ("gang_up", "low_target", "range", "cover", "vulnerable", "scale", "wild_attack", "weapon")
_OF_DAMAGE = ("other", "wild_attack", "joker", "weapon", "sheet")
_DECIDES = {"cost": ["spent"], "foes": ["first"], "found": ["spaces", "cogs"], "spaces": ["value", "cogs"]}
_LIMIT = 99
_SYNONYMS = {"success": "hit", "hit": "success", "failure": "miss", "miss": "failure", "none": "no"}


def values_of(state: State, ruling: Kept) -> dict[str, Value]:
    """The fields of a ruling that can be overridden, as they now stand."""
    match ruling:
        case Roll():
            keys = [key for key in MODIFIER_KEYS if isinstance(ruling, Attack) or key not in _OF_ATTACKS]
            level: dict[str, Value] = {"level": ruling.level} if isinstance(ruling, MadnessRoll) else {}
            return (
                _sums(ruling.modifiers, keys)
                | level
                | {
                    "tn": ruling.tn,
                    "total": ruling.total,
                    "outcome": ruling.outcome,
                }
            )
        case Damage():
            results: dict[str, Value] = {
                name: getattr(ruling, name) for name in ("total", "toughness", "ap", "wounds")
            }
            return (
                _sums(ruling.modifiers, _OF_DAMAGE) | results | {"shaken": "yes" if ruling.shaken else "no"}
            )
        case Move():
            return {
                **{name: getattr(ruling, name) for name in PACE_FIELDS},
                "problems": " ".join(ruling.problems) or "none",
            }
        case FreeAttack() if ruling.is_open and (strike := attacks.preview(state, ruling)):
            return _sums(strike.modifiers, MODIFIER_KEYS) | {"tn": strike.tn}
        case Initiative():
            return {"first": _listed(ruling.first), **({} if ruling.ambush else {"foes": ruling.foes})}
        case Interrupt():
            return {"first": _listed(ruling.first)}
        case Area():
            return {"caught": _listed(ruling.caught)}
        case Reload():
            return {"loaded": ruling.loaded}
        case Cast():
            return {"cost": ruling.cost}
        case Cargo():
            return _numbers(ruling, "value", "spaces") | {"relic": "yes" if ruling.relic else "no"}
        case Sale():
            return _numbers(ruling, "cogs", "days")
        case Voyage():
            return _numbers(ruling, "days")
        case Search():
            return _numbers(ruling, "found", "days")
        case Purchase():
            return _numbers(ruling, "spaces", "cogs", "found", "days")
        case Shake(rounds=int(rounds)):
            return {"rounds": ruling.overridden.get("rounds", rounds)}
        case _:
            return {}


def override(desk: Desk, user: User, command: Set) -> None:
    ruling = desk.ruling(user, command.ref) if command.ref else _latest_for(desk, command)
    if ruling.undone:
        raise Refused("undone", number=ruling.number)
    if command.field not in values_of(desk.state, ruling):
        ruling = desk.ledger.roll_of(ruling) or ruling
    values = values_of(desk.state, ruling)
    if command.field not in values:
        raise Refused("no_such_field", number=ruling.number, field=command.field)
    value = _checked(desk.state, ruling, command.field, command.value)
    change = Override(field=command.field, old=values[command.field], new=value, reason=command.reason)
    set_overrides(desk, ruling, (*ruling.overrides, change))
    desk.did(Act(what="override", ruling=ruling.id, override=change))
    for result in _outranking(ruling, command.field)[:1]:
        details = {"field": result, "number": ruling.number}
        desk.write(Notice(what="result_stays", details=details, audience=GM_ONLY))


def _outranking(ruling: Kept, field: str) -> list[str]:
    """List the results that were set by hand, and that this field would otherwise decide."""
    if isinstance(ruling, Roll | Damage):
        results = ["wounds", "shaken"] if isinstance(ruling, Damage) else ["outcome", "level"]
        decided = results[results.index(field) + 1 :] if field in results else results
        decided += ["toughness"] * (field == "ap")
    else:
        decided = _DECIDES.get(field, [])
    return [result for result in decided if result in ruling.overridden]


def set_overrides(desk: Desk, ruling: Kept, overrides: tuple[Override, ...]) -> None:
    desk.revise(rejudged(desk.state, replace(ruling, overrides=overrides)))
    settle_turn(desk, ruling.turn)


def rejudged(state: State, ruling: Kept) -> Kept:
    """The same dice, under the overrides that the ruling now has."""

    def named(field: str, otherwise: tuple[Who, ...]) -> tuple[Who, ...]:
        names = ruling.overridden.get(field)
        return (
            otherwise
            if names is None
            else tuple(who for who in _eligible(state, ruling) if _is_in(who, str(names)))
        )

    match ruling:
        case Roll():
            return judged(ruling)
        case Damage():
            return judged_damage(ruling)
        case Initiative():
            return replace(by_dice := judged_initiative(ruling), first=named("first", by_dice.first))
        case Interrupt():
            return replace(ruling, first=named("first", judged_interrupt(state.ledger, ruling).first))
        case Area():
            return replace(ruling, caught=(*named("caught", ruling.covered), *_unlisted(ruling)))
        case Reload():
            return replace(ruling, loaded=int(ruling.overridden.get("loaded", ruling.allowed)))
        case Cast():
            return replace(ruling, cost=int(ruling.overridden.get("cost", ruling.spell.cost)))
        case _:
            return ruling


def _numbers(ruling: Kept, *fields: str) -> dict[str, Value]:
    return {field: tidy(float(getattr(ruling, field))) for field in fields}


def _sums(modifiers: Modifiers, keys: Sequence[str]) -> dict[str, Value]:
    own, sums = (one.key for one in modifiers if one.names), by_key(modifiers)
    return {key: sums.get(key, 0) for key in (*keys, *own)}


def _listed(figures: Sequence[Who]) -> str:
    """An override is printed on its card, so it leaves hidden figures out, and as they were."""
    return ", ".join(who.name for who in figures if not who.hidden) or "none"


def _unlisted(area: Area) -> tuple[Who, ...]:
    return tuple(who for who in area.covered if who.hidden) if "caught" in area.overridden else ()


def _is_in(who: Who, names: str) -> bool:
    return f", {who.name}, " in f", {names}, "


def _eligible(state: State, ruling: Kept) -> list[Who]:
    if isinstance(ruling, Area):
        # Of figures with one name, those that the area covers are meant.
        others = [
            f.who for f in state.figures_on(ruling.scene) if all(f.name != who.name for who in ruling.covered)
        ]
        return [who for who in (*ruling.covered, *others) if not who.hidden]
    if isinstance(ruling, Interrupt):
        return [ruling.figure, ruling.enemy]
    return list(ruling.heroes) if isinstance(ruling, Initiative) else []


def _choices(ruling: Kept, field: str) -> tuple[str, ...]:
    """The words that a field takes; none for a number."""
    if field == "outcome":
        return tuple(ATTACK_OUTCOMES.values()) if isinstance(ruling, Attack) else get_args(Degree)
    return {"problems": ("none",), "shaken": ("yes", "no"), "relic": ("yes", "no")}.get(field, ())


def _latest_for(desk: Desk, command: Set) -> Kept:
    """After a Soak roll, `wounds` and `outcome miss` still mean the hit."""
    for ruling in desk.ledger.latest_first():
        is_soak = isinstance(ruling, TraitRoll) and ruling.purpose == "soak"
        if is_soak and (command.field == "wounds" or command.value in ("hit", "miss")):
            continue
        if not ruling.undone and command.field in values_of(desk.state, ruling):
            return ruling
    raise Refused("nothing_fits")


def _checked(state: State, ruling: Kept, field: str, value: Value) -> Value:
    if field in NAME_FIELDS:
        return _checked_names(_eligible(state, ruling), str(value))
    if choices := _choices(ruling, field):
        word = value if value in choices else _SYNONYMS.get(str(value))
        if word not in choices:
            raise Refused("not_a_choice", value=str(value), choices=", ".join(choices))
        return word
    may_be_fraction = field in ("value", "spaces") or isinstance(ruling, Move)
    if isinstance(value, str) or not (may_be_fraction or value == int(value)):
        raise Refused("not_a_whole_number", value=str(value))
    counts = (*PACE_FIELDS, *COUNT_FIELDS, *GOODS_FIELDS)
    is_count = field in counts or (field == "wounds" and isinstance(ruling, Damage))
    require_range(value, 0 if is_count else -_LIMIT, _most(ruling, field))
    return value


def _most(ruling: Kept, field: str) -> int:
    match ruling:
        case Reload():
            return ruling.capacity - ruling.before
        case Cast():
            return ruling.points_before
        case MadnessRoll() if field == "level":
            return ruling.last_level
        case Voyage():
            return LONGEST_SPAN
        case Cargo() | Deal():
            return MOST_COGS if field in ("cogs", "value") else MOST_ABOARD
        case _:
            return _LIMIT


def _checked_names(eligible: Sequence[Who], typed: str) -> str:
    chosen = []
    for name in [] if typed == "none" else typed.split(","):
        found = [
            who for who in eligible if name.strip().casefold() in (who.id.casefold(), who.name.casefold())
        ]
        if not found:
            raise Refused(
                "not_a_choice", value=name, choices=", ".join([*(who.name for who in eligible), "none"])
            )
        chosen.append(found[0].name)
    return ", ".join(chosen) or "none"
