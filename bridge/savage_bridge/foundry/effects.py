"""The closed list of things that the module does for the server."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from savage_rules.board import Board
from savage_rules.dice import Die, Throw
from savage_rules.referee import effects


class Whisper(BaseModel):
    gm: bool
    users: list[str]


class CardEffect(BaseModel):
    type: Literal["card"]
    id: str
    placement: Literal["post", "update", "surface", "repost", "remove"]
    html: str
    whisper: Whisper | None
    rolls: list[dict[str, Any]]


class StatusEffect(BaseModel):
    type: Literal["statuses"]
    token: str
    on: list[str]
    off: list[str]


class PlaceEffect(BaseModel):
    type: Literal["place"]
    token: str
    position: dict[str, float | str]


TableEffect = Annotated[CardEffect | StatusEffect | PlaceEffect, Field(discriminator="type")]


def effect_of(effect: effects.Effect, board: Board) -> TableEffect:
    match effect:
        case effects.SetStatuses():
            return StatusEffect(
                type="statuses", token=effect.figure, on=list(effect.on), off=list(effect.off)
            )
        case effects.PutToken(place=place):
            figure = board.figures[effect.figure]
            scene = board.scenes[figure.scene]
            position: dict[str, float | str] = {
                "x": place.x * scene.walls.unit,
                "y": place.y * scene.walls.unit,
            }
            if place.z != figure.place.z:
                position["elevation"] = place.z * scene.squares_high
            if place.level and place.level != figure.place.level:
                position["level"] = place.level
            return PlaceEffect(type="place", token=effect.figure, position=position)


def roll_data(dice: Throw | Die) -> dict[str, Any]:
    """The referee's dice as an evaluated Foundry roll, for `Roll.fromData`."""
    if isinstance(dice, Die):
        return _roll(_die_term(dice, aces=False), f"1d{dice.sides}", dice.total)
    inner = [_roll(_die_term(die, aces=True), f"1d{die.sides}x", die.total) for die in dice.all_dice]
    kept = [any(die is one for one in dice.kept) for die in dice.all_dice]
    pool = {
        "class": "PoolTerm",
        "options": {},
        "evaluated": True,
        "terms": [roll["formula"] for roll in inner],
        "modifiers": ["kh"],
        "rolls": inner,
        "results": [
            {"result": roll["total"], "active": keep, "discarded": not keep}
            for roll, keep in zip(inner, kept, strict=True)
        ],
    }
    formula = "{" + ",".join(roll["formula"] for roll in inner) + "}kh"
    return _roll(pool, formula, sum(die.total for die in dice.kept))


def _roll(term: dict[str, Any], formula: str, total: int) -> dict[str, Any]:
    return {
        "class": "Roll",
        "options": {},
        "dice": [],
        "formula": formula,
        "terms": [term],
        "total": total,
        "evaluated": True,
    }


def _die_term(die: Die, *, aces: bool) -> dict[str, Any]:
    results = [{"result": face, "active": True, "exploded": True} for face in die.faces[:-1]]
    return {
        "class": "Die",
        "options": {},
        "evaluated": True,
        "number": 1,
        "faces": die.sides,
        "modifiers": ["x"] if aces else [],
        "results": [*results, {"result": die.faces[-1], "active": True}],
    }
