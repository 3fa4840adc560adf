"""This module holds the commands that are given between fights."""

from decimal import Decimal
from typing import Literal

from savage_rules.campaign.books import Named
from savage_rules.engine.command import Command
from savage_rules.figure import FigureId, SceneId
from savage_rules.presets import Changes
from savage_rules.record import record


@record
class ShowLedger(Command):
    verb: Literal["ledger"] = "ledger"
    scene: SceneId | None = None


@record
class ShowCharacter(Command):
    verb: Literal["character"] = "character"
    figure: FigureId


@record
class Expose(Command):
    """This exposes a figure to the Glow, or the party if there is no figure."""

    verb: Literal["glow"] = "glow"
    figure: FigureId | None
    hours: float
    scene: SceneId | None = None


@record
class MakeVoyage(Command):
    verb: Literal["voyage"] = "voyage"
    days: int
    entertainer: FigureId | None = None
    scene: SceneId | None = None
    sailed: bool = False
    """The captain's latest roll sets its length."""


@record
class TakeRest(Command):
    verb: Literal["rest"] = "rest"
    days: int
    scene: SceneId | None = None


@record
class NameParty(Command):
    verb: Literal["party"] = "party"
    figures: tuple[FigureId, ...]


@record
class ChangeMind(Command):
    verb: Literal["change_mind"] = "change_mind"
    figure: FigureId
    field: Literal["madness", "charisma", "advances", "arcane"]
    number: int = 0
    named: tuple[Named, ...] = ()


@record
class DefineRow(Command):
    """This defines a power, a trapping or a source of the GM's own."""

    verb: Literal["define"] = "define"
    changes: Changes


@record
class Learn(Command):
    verb: Literal["learn"] = "learn"
    figure: FigureId
    power: str
    trapping: str = ""


@record
class CastPower(Command):
    verb: Literal["cast"] = "cast"
    figure: FigureId
    power: str
    trapping: str | None = None
    """The trapping is None for the one that the caster knows, and empty for the plain power."""
    target: FigureId | None = None


@record
class FitShip(Command):
    """This describes the named ship, or the one in use. What is None stays as it was."""

    verb: Literal["ship"] = "ship"
    name: Named | None = None
    size: Named | None = None
    needs: int | None = None
    crew: tuple[tuple[int, int], ...] | None = None
    gunners: int | None = None
    trawlers: int | None = None
    captain: FigureId | None = None
    hold: Decimal | None = None
    cleared: tuple[str, ...] = ()
    lost: bool = False
    named_hands: tuple[FigureId, ...] = ()
    """They are read only with `crew`, which gives the whole crew anew."""


@record
class Sail(Command):
    verb: Literal["sail"] = "sail"
    ship: str | None = None


@record
class Arrive(Command):
    verb: Literal["island"] = "island"
    name: Named
    surplus: tuple[Named, ...] | None = None
    short: tuple[Named, ...] | None = None


@record
class Correct(Command):
    verb: Literal["correct"] = "correct"
    field: Literal["purse", "day"]
    amount: int
    added: bool = False
    reason: str = ""


@record
class Salvage(Command):
    verb: Literal["salvage"] = "salvage"
    grade: str
    goods: Named | None = None


@record
class Unload(Command):
    verb: Literal["unload"] = "unload"
    lots: tuple[str, ...]
    to: str | None = None


@record
class SellHold(Command):
    """This sells cargo. With neither `goods` nor `kinds`, the whole hold is sold."""

    verb: Literal["sell"] = "sell"
    figure: FigureId
    goods: tuple[str, ...] = ()
    kinds: tuple[Literal["salvage", "bought"], ...] = ()
    together: bool = False


@record
class SellItem(Command):
    verb: Literal["sell_item"] = "sell_item"
    price: Decimal
    item: str = ""


@record
class Find(Command):
    verb: Literal["find"] = "find"
    figure: FigureId
    rarity: str
    small: bool = False
    items: tuple[str, ...] = ()
    together: bool = False


@record
class Buy(Command):
    verb: Literal["buy"] = "buy"
    figure: FigureId
    goods: Named
    spaces: Decimal
    together: bool = False
