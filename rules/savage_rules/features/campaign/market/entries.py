"""What each deal does to the campaign's books, and what it needs of them."""

from functools import partial

from savage_rules.campaign.books import Campaign, Lot, Week
from savage_rules.features.campaign.market.rulings import Deal, Purchase, Sale, Search
from savage_rules.features.campaign.shared.entries import About
from savage_rules.features.campaign.shared.purse_and_hold import (
    lots_without,
    require_aboard,
    require_cogs,
    require_room,
)
from savage_rules.language.translation import translate
from savage_rules.record import replace


def after_days_of(books: Campaign, deal: Deal) -> Campaign:
    """Enter the days that a deal took, and the week that a later one may share."""
    day = books.day + deal.days
    if not deal.figure:
        return replace(books, day=day)
    week = books.week if books.week and deal.shares_week else Week(began=books.day, ended=day, traders=())
    return replace(books, day=day, week=replace(week, ended=day, traders=(*week.traders, deal.figure.id)))


def after_sale(books: Campaign, sale: Sale) -> Campaign:
    left = lots_without(books, tuple(one.lot for one in sale.lots))
    return replace(after_days_of(books, sale), purse=books.purse + sale.cogs, lots=left)


def after_purchase(books: Campaign, purchase: Purchase) -> Campaign:
    lot = Lot(
        id=purchase.id,
        goods=purchase.goods,
        spaces=purchase.spaces,
        value=purchase.spaces * purchase.price,
        ship=purchase.ship,
        bought_at=purchase.island.key if purchase.island else "",
    )
    lots = (*books.lots, lot) if lot.spaces else books.lots
    return replace(after_days_of(books, purchase), purse=books.purse - purchase.cogs, lots=lots)


def require_cargo_to_sell(sale: Sale, before: Campaign, _after: Campaign) -> None:
    require_aboard(before, (one.lot for one in sale.lots), sale)


def require_means_to_buy(purchase: Purchase, before: Campaign, _after: Campaign) -> None:
    require_cogs(before, purchase.cogs)
    require_room(before, purchase.ship, purchase.spaces)


def about_sale(sale: Sale, language: str) -> About:
    _ = partial(translate, language)
    lots = (one.lot.goods or one.lot.grade for one in sale.lots)
    return [sale.item, *lots, _("a part of the hold") if sale.partial else None, _same_week(sale, language)]


def about_search(search: Search, language: str) -> About:
    _ = partial(translate, language)
    return [search.rarity, *search.items, _("On offer") + f": {search.found}", _same_week(search, language)]


def about_purchase(purchase: Purchase, language: str) -> About:
    return [purchase.goods, _same_week(purchase, language)]


def _same_week(deal: Deal, language: str) -> str | None:
    _ = partial(translate, language)
    return _("in the same week") if deal.shares_week else None
