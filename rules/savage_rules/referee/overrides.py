"""The GM's corrections to a ruling's numbers and results."""

from dataclasses import replace
from typing import get_args

from savage_rules.dice import Degree
from savage_rules.modifiers import MODIFIER_KEYS, total_of
from savage_rules.referee import attacks
from savage_rules.referee.account import settle_turn
from savage_rules.referee.audience import User
from savage_rules.referee.commands import Set
from savage_rules.referee.desk import Desk, Refused
from savage_rules.referee.ledger import Done
from savage_rules.referee.rulings import Act, Attack, FreeAttack, Kept, Move, Override, Roll
from savage_rules.referee.state import State
from savage_rules.referee.verdict import ATTACK_OUTCOMES, judged

Value = int | float | str

MOVE_FIELDS = ("cost", "spent", "allowance", "problems")
FIELDS = (*MODIFIER_KEYS, "tn", "total", "outcome", *MOVE_FIELDS)
_LIMIT = 99
_SYNONYMS = {"success": "hit", "hit": "success", "failure": "miss", "miss": "failure"}


def values_of(state: State, ruling: Kept) -> dict[str, Value]:
    """The fields of a ruling that can be overridden, as they now stand."""
    match ruling:
        case Roll():
            modifiers: dict[str, Value] = {key: total_of(ruling.modifiers, key) for key in MODIFIER_KEYS}
            return modifiers | {"tn": ruling.tn, "total": ruling.total, "outcome": ruling.outcome}
        case Move():
            problems = " ".join(ruling.problems) or "none"
            return {
                "cost": ruling.cost,
                "spent": ruling.spent,
                "allowance": ruling.allowance,
                "problems": problems,
            }
        case FreeAttack() if ruling.is_open and (strike := attacks.preview(state, ruling)):
            return {**{key: total_of(strike.modifiers, key) for key in MODIFIER_KEYS}, "tn": strike.tn}
        case _:
            return {}


def choices_for(ruling: Kept, field: str) -> tuple[str, ...]:
    """The words that a field takes; none for a number."""
    if field == "outcome":
        return tuple(ATTACK_OUTCOMES.values()) if isinstance(ruling, Attack) else get_args(Degree)
    return ("none",) if field == "problems" else ()


def override(desk: Desk, user: User, command: Set) -> None:
    ruling = desk.ruling(user, command.ref) if command.ref else _latest_with(desk, command.field)
    if ruling.undone:
        raise Refused("undone", number=ruling.number)
    values = values_of(desk.state, ruling)
    if command.field not in values:
        raise Refused("no_such_field", number=ruling.number, field=command.field)
    value = _checked(ruling, command.field, command.value)
    change = Override(field=command.field, old=values[command.field], new=value, reason=command.reason)
    set_overrides(desk, ruling, (*ruling.overrides, change))
    desk.write(Done(act=Act(what="override", ruling=ruling.id, override=change)))


def set_overrides(desk: Desk, ruling: Kept, overrides: tuple[Override, ...]) -> None:
    """Judge the same dice again."""
    ruling = replace(ruling, overrides=overrides)
    desk.revise(judged(ruling) if isinstance(ruling, Roll) else ruling)
    settle_turn(desk, ruling.turn)


def _latest_with(desk: Desk, field: str) -> Kept:
    for ruling in desk.ledger.latest_first():
        if not ruling.undone and field in values_of(desk.state, ruling):
            return ruling
    raise Refused("nothing_fits")


def _checked(ruling: Kept, field: str, value: Value) -> Value:
    if choices := choices_for(ruling, field):
        word = value if value in choices else _SYNONYMS.get(str(value))
        if word not in choices:
            raise Refused("not_a_choice", value=str(value), choices=", ".join(choices))
        return word
    if isinstance(value, str) or (field not in MOVE_FIELDS and value != int(value)):
        raise Refused("not_a_whole_number", value=str(value))
    low = 0 if field in MOVE_FIELDS else -_LIMIT
    if not low <= value <= _LIMIT:
        raise Refused("out_of_range", value=str(value), low=str(low), high=str(_LIMIT))
    return value
