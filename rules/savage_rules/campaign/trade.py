"""Markets, and what is on offer in them. Money is decimal, and is rounded once."""

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from savage_rules.campaign.books import Campaign, Island, Lot, Named
from savage_rules.campaign.settings import TradeRules
from savage_rules.record import record
from savage_rules.sheet import Sheet

Supply = Literal["surplus", "short", "usual"]
Sharing = Literal["", "shared", "shared_again", "same_figure", "no_week"]
"""What came of asking to share a week. `shared_again` is by a figure that has already used that week."""


@record
class Priced:
    lot: Lot
    supply: Supply
    factor: Decimal


@record
class Stock:
    """How much a search finds: the die and `plus`, so many times over."""

    die: int
    plus: int
    times: int = 1

    def on_offer(self, face: int) -> int:
        return (face + self.plus) * self.times


def trading_skill(sheet: Sheet, rules: TradeRules) -> str:
    return rules.skill if rules.skill in sheet.traits else rules.fallback_skill or rules.skill


def supply_of(goods: Named | None, island: Island | None) -> Supply:
    if goods and island and any(one.key == goods.key for one in island.surplus):
        return "surplus"
    return "short" if goods and island and any(one.key == goods.key for one in island.short) else "usual"


def priced(lot: Lot, island: Island | None, rules: TradeRules) -> Priced:
    supply = supply_of(lot.goods, island)
    factors = {"surplus": rules.surplus_factor, "short": rules.short_factor, "usual": Decimal(1)}
    return Priced(lot=lot, supply=supply, factor=factors[supply])


def proceeds(lots: Iterable[Priced], factor: Decimal) -> int:
    return math.floor(sum(Fraction(one.lot.value) * Fraction(one.factor) for one in lots) * Fraction(factor))


def rarity_of(supply: Supply, rules: TradeRules) -> str:
    return {"surplus": rules.surplus_rarity, "short": rules.short_rarity, "usual": rules.usual_rarity}[supply]


def sharing(books: Campaign, trader: str) -> Sharing:
    """Say whether a deal can share the last one's week: another figure made that, and no time has passed."""
    week = books.week
    if not week or week.ended != books.day:
        return "no_week"
    if week.traders[-1] == trader:
        return "same_figure"
    return "shared_again" if trader in week.traders else "shared"


def cost_of(spaces: Decimal, price: int) -> int:
    return math.ceil(spaces * price)
