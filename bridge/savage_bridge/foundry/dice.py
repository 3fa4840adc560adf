"""This module writes the referee's dice as Foundry rolls."""

from typing import Any

from savage_rules.dice import Die, Throw


def roll_data(dice: Throw | tuple[Die, ...]) -> dict[str, Any]:
    """Write a trait roll's pool, or a sum, as an evaluated roll for `Roll.fromData`."""
    if isinstance(dice, tuple):
        plus = {"class": "OperatorTerm", "options": {}, "evaluated": True, "operator": "+"}
        terms = [term for die in dice for term in (plus, _die_term(die))][1:]
        return _roll(terms, " + ".join(map(_formula, dice)), sum(die.total for die in dice))
    inner = [_roll([_die_term(die)], _formula(die), die.total) for die in dice.all_dice]
    kept = [any(die is one for one in dice.kept) for die in dice.all_dice]
    keep = "kh" if len(dice.dice) == 1 else f"kh{len(dice.dice)}"
    pool = {
        "class": "PoolTerm",
        "options": {},
        "evaluated": True,
        "terms": [roll["formula"] for roll in inner],
        "modifiers": [keep],
        "rolls": inner,
        "results": [
            {"result": roll["total"], "active": is_kept, "discarded": not is_kept}
            for roll, is_kept in zip(inner, kept, strict=True)
        ],
    }
    formula = "{" + ",".join(roll["formula"] for roll in inner) + "}" + keep
    return _roll([pool], formula, sum(die.total for die in dice.kept))


def _formula(die: Die) -> str:
    return f"1d{die.sides}{'x' * (len(die.faces) > 1)}"


def _roll(terms: list[dict[str, Any]], formula: str, total: int) -> dict[str, Any]:
    return {
        "class": "Roll",
        "options": {},
        "dice": [],
        "formula": formula,
        "terms": terms,
        "total": total,
        "evaluated": True,
    }


def _die_term(die: Die) -> dict[str, Any]:
    results = [{"result": face, "active": True, "exploded": True} for face in die.faces[:-1]]
    return {
        "class": "Die",
        "options": {},
        "evaluated": True,
        "number": 1,
        "faces": die.sides,
        "modifiers": ["x"] if results else [],
        "results": [*results, {"result": die.faces[-1], "active": True}],
    }
