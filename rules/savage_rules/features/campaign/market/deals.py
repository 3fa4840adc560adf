"""Making a deal, and working out its results from its roll."""

import math
from decimal import Decimal

from savage_rules.campaign import trade
from savage_rules.campaign.books import Campaign, Lot, named_row
from savage_rules.campaign.trade import Stock
from savage_rules.dice import roll_die
from savage_rules.engine.audience import User, audience_for
from savage_rules.engine.transaction import Refused, Transaction, require_range, row_of
from savage_rules.features.campaign.market.commands import Buy, Find, SellHold, SellItem
from savage_rules.features.campaign.market.rulings import Purchase, Sale, Search
from savage_rules.features.campaign.shared.people import in_person
from savage_rules.features.campaign.shared.purse_and_hold import (
    MOST_ABOARD,
    MOST_COGS,
    require_cogs,
    require_room,
)
from savage_rules.features.trait_rolls import trait_rolls
from savage_rules.features.trait_rolls.rulings import TraitRoll
from savage_rules.features.trait_rolls.verdict import successes
from savage_rules.figure import Figure
from savage_rules.modifiers import named
from savage_rules.record import replace

AnyDeal = Sale | Search | Purchase

_LEAST = Decimal("0.01")


def sell_item(transaction: Transaction, user: User, command: SellItem) -> None:
    """Sell a single item. No sheet bears its price out, so a player's is limited and its card names them."""
    rules = transaction.rules.trade
    require_range(command.price, _LEAST, MOST_COGS)
    if not user.gm and command.price > rules.player_item_limit:
        raise Refused("price_for_gm", value=str(rules.player_item_limit))
    sale = Sale(
        figure=None,
        price=command.price,
        item=command.item,
        entered_by="" if user.gm else user.name,
        factors=(rules.item_factor,),
    )
    _issue_deal(transaction, sale)


def sell_hold(transaction: Transaction, user: User, command: SellHold) -> None:
    seller, books, rules = (
        _trader(transaction, user, command.figure),
        transaction.ledger.campaign,
        transaction.rules.trade,
    )
    aboard, here = books.aboard(books.hold_in_use), books.island.name.key if books.island else ""
    offered = [lot for lot in aboard if _is_offered(lot, command)]
    unsold, partial = tuple(lot for lot in offered if lot.bought_at == here), len(offered) < len(aboard)
    if not offered:
        raise Refused("empty_hold")
    if len(unsold) == len(offered):
        raise Refused("those_bought_here" if partial else "bought_here")
    sale = Sale(
        figure=seller.who,
        lots=tuple(trade.priced(lot, books.island, rules) for lot in offered if lot not in unsold),
        unsold=unsold,
        partial=partial,
        factors=rules.sale_factors,
        usual_days=rules.sale_days,
        together=command.together,
    )
    _issue_deal(transaction, sale, seller)


def find(transaction: Transaction, user: User, command: Find) -> None:
    seeker, rules = _trader(transaction, user, command.figure), transaction.rules.trade
    rarity = row_of(command.rarity, rules.rarities)
    search = Search(
        figure=seeker.who,
        rarity=named_row(command.rarity, rules.rarities),
        stock=Stock(die=rarity.die, plus=rarity.plus, times=rarity.small if command.small else 1),
        items=command.items,
        usual_days=rules.search_days,
        together=command.together,
    )
    _issue_deal(transaction, search, None if rarity.automatic else seeker, rarity.modifier)


def buy(transaction: Transaction, user: User, command: Buy) -> None:
    """Buy goods. The purse and the hold are checked first, against the most that could be bought."""
    buyer, books, rules = (
        _trader(transaction, user, command.figure),
        transaction.ledger.campaign,
        transaction.rules.trade,
    )
    require_range(command.spaces, _LEAST, MOST_ABOARD)
    supply = trade.supply_of(command.goods, books.island)
    rarity = rules.rarities[key := trade.rarity_of(supply, rules)]
    stock = Stock(die=rarity.die, plus=rarity.plus)
    most = min(command.spaces, Decimal(stock.on_offer(stock.die)))
    require_cogs(books, trade.cost_of(most, rules.goods_price))
    require_room(books, books.hold_in_use, most)
    purchase = Purchase(
        figure=buyer.who,
        rarity=named_row(key, rules.rarities),
        stock=stock,
        ship=books.hold_in_use,
        goods=command.goods,
        supply=supply,
        wanted=command.spaces,
        price=rules.goods_price,
        usual_days=rules.surplus_days if supply == "surplus" else rules.search_days,
        together=command.together,
    )
    _issue_deal(transaction, purchase, None if rarity.automatic else buyer, rarity.modifier)


def settled_deal(transaction: Transaction, deal: AnyDeal, books: Campaign, is_changed: bool) -> AnyDeal:
    """Bring a deal into line with the books before it. Only a changed one gets new results."""
    return with_days(with_results(transaction, deal) if is_changed else deal, books)


def with_results(transaction: Transaction, deal: AnyDeal) -> AnyDeal:
    """Work out a deal's results from its roll as that now stands.

    A search that has come to succeed rolls its quantity.
    """
    rolls = transaction.ledger.following(deal.id, TraitRoll)
    if deal.rolled and not rolls:
        return deal
    won, overridden = successes(rolls[0]) if rolls else 1, deal.overridden
    if isinstance(deal, Sale):
        factor = deal.factors[min(won, len(deal.factors) - 1)]
        cogs = math.floor(deal.price * factor) if deal.price else trade.proceeds(deal.lots, factor)
        return replace(deal, factor=factor, cogs=int(overridden.get("cogs", cogs)))
    if won and deal.stock.die and not deal.die:
        deal = replace(deal, die=roll_die(transaction.dice, deal.stock.die, "on offer", aces=False))
    on_offer = deal.stock.on_offer(deal.die.total if deal.die else 0) if won else 0
    deal = replace(deal, found=int(overridden.get("found", on_offer)))
    if isinstance(deal, Search):
        return deal
    spaces = Decimal(str(overridden.get("spaces", min(deal.wanted, Decimal(deal.found)))))
    return replace(deal, spaces=spaces, cogs=int(overridden.get("cogs", trade.cost_of(spaces, deal.price))))


def with_days(deal: AnyDeal, books: Campaign) -> AnyDeal:
    """Work out its days from the books just before it. In a shared week, those already spent count."""
    if deal.together and deal.figure:
        deal = replace(deal, sharing=trade.sharing(books, deal.figure.id))
    spent = books.week.ended - books.week.began if books.week and deal.shares_week else 0
    return replace(deal, days=int(deal.overridden.get("days", max(0, deal.usual_days - spent))))


def _is_offered(lot: Lot, command: SellHold) -> bool:
    if not (command.goods or command.kinds):
        return True
    is_named = lot.goods is not None and lot.goods.key in command.goods
    return is_named or ("salvage" if lot.grade else "bought") in command.kinds


def _trader(transaction: Transaction, user: User, figure_id: str) -> Figure:
    return in_person(transaction, transaction.own_figure(user, figure_id).id)


def _issue_deal(
    transaction: Transaction, deal: AnyDeal, roller: Figure | None = None, rarity: int = 0
) -> None:
    """Issue a deal and its roll. Its results come when the books are settled."""
    books = transaction.ledger.campaign
    deal = replace(
        deal,
        island=books.island.name if books.island else None,
        at_sea=books.at_sea and books.island is not None,
        rolled=roller is not None,
        audience=audience_for(deal.figure) if deal.figure else None,
    )
    deal = transaction.issue(deal)
    if roller:
        skill = trade.trading_skill(roller.sheet, transaction.rules.trade)
        roll = trait_rolls.rolled(transaction, roller, skill, named(rarity=rarity))
        trait_rolls.issue_within(transaction, replace(roll, purpose="market"), deal)
