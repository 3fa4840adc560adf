"""The cards of sales, searches and purchases."""

from collections.abc import Iterable, Iterator, Sequence

from savage_rules.campaign.trade import Supply
from savage_rules.engine.card import Block, Blocks, Card, Inline, Pair, ShownDie, Span, Text, Verdict
from savage_rules.engine.card_parts import bold, foot, labelled, overrides
from savage_rules.engine.view import View
from savage_rules.features.campaign.market.rulings import Deal, MarketSearch, Purchase, Sale, Search
from savage_rules.features.campaign.shared.card_parts import (
    books_of,
    dotted,
    factors_listed,
    lot_name,
    money_text,
    row_name,
    stowed_text,
    titled,
    trait_roll_parts,
)
from savage_rules.language.translation import N_

_SUPPLY = {"surplus": N_("in surplus"), "short": N_("in shortage")}

_NOT_SHARED = {
    "shared_again": N_("{name} has already made a deal in this week."),
    "same_figure": N_("Not together: {name} also made the deal before it."),
    "no_week": N_("Not together: no other deal has just been made here."),
}


def sale_card(sale: Sale, view: View) -> Card:
    _ = view.translate
    return _deal_card(sale, view, _("Sale"), _sale_lines(sale, view), ["cogs", "days"])


def why_sale(sale: Sale, view: View) -> Blocks:
    _ = view.translate
    if sale.price:
        rule = _(
            "A single item sells at {factor} of its price, rounded down.", factor=view.amount(sale.factor)
        )
    else:
        rule = _(
            "Each lot is priced by this market. One roll multiplies the sum"
            " (failure, success, raise: {factors}), which is then rounded down.",
            factors=factors_listed(sale.factors, view),
        )
    return _why_deal(sale, view, rule)


def search_card(search: Search, view: View) -> Card:
    _ = view.translate
    items = (
        labelled(item, _("found") if index < search.found else _("not found"))
        for index, item in enumerate(search.items)
    )
    return _deal_card(search, view, _("Search"), [_on_offer(search, view), *items], ["found", "days"])


def why_search(search: Search, view: View) -> Blocks:
    _ = view.translate
    rule = _(
        "The rarity sets the roll and the quantity."
        " In a combined search, each one on offer finds the next item."
    )
    return _why_deal(search, view, rule)


def purchase_card(purchase: Purchase, view: View) -> Card:
    _, stowed = view.translate, stowed_text(books_of(purchase, view), purchase.ship, view)
    wanted = _("wanted: {spaces}", spaces=view.amount(purchase.wanted))
    lines = [
        labelled(view.name(purchase.goods), wanted, _supply_text(purchase.supply, view)),
        _on_offer(purchase, view),
        Verdict(f"{view.amount(purchase.spaces)} × {purchase.price}", bold(money_text(purchase.cogs, view))),
        None if purchase.undone else labelled(_("Hold, in spaces"), stowed),
    ]
    return _deal_card(purchase, view, _("Purchase"), lines, ["spaces", "cogs", "days"])


def why_purchase(purchase: Purchase, view: View) -> Blocks:
    _ = view.translate
    rule = _(
        "The market sets the rarity of goods, and the rarity sets the roll and the quantity."
        " No more is bought than is on offer."
    )
    return _why_deal(purchase, view, rule)


def _deal_card(
    deal: Deal, view: View, title: str, lines: Iterable[Block | None], fields: Sequence[str]
) -> Card:
    """Put a deal's own lines between who made it and where, and the balance and the roll."""
    _ = view.translate
    place = dotted(
        deal.figure and Span("plain", deal.figure), view.name(deal.island) if deal.island else None
    )
    at_sea = _("No island has been named since the last voyage, so the last one’s market is used.")
    blocks = [
        titled(deal, view, title),
        Text(place, "about") if place else None,
        Text(at_sea, "problem") if deal.at_sea else None,
        *lines,
        *_balance(deal, view),
        *foot(deal, view, fields),
        *trait_roll_parts(deal, view),
    ]
    return Card(deal.kind, blocks, deal.undone)


def _why_deal(deal: Deal, view: View, rule: str) -> Blocks:
    _ = view.translate
    shared = _("A deal made together shares the week of the one before it, if another figure made that one.")
    return [
        *overrides(deal, view),
        Text([rule, shared if deal.together else None]),
        *trait_roll_parts(deal, view, live=False),
    ]


def _sale_lines(sale: Sale, view: View) -> Iterator[Block]:
    _ = view.translate
    if sale.price:
        given_by = sale.entered_by and _("price given by {name}", name=sale.entered_by)
        yield labelled(sale.item or _("A single item"), view.amount(sale.price), given_by)
    for one in sale.lots:
        supply = _supply_text(one.supply, view)
        value: Inline = [view.amount(one.lot.value), supply and f"× {view.amount(one.factor)}"]
        yield labelled(lot_name(one.lot, view), value, supply)
    for lot in sale.unsold:
        yield Text([lot_name(lot, view), ":", _("bought here, so it stays in the hold")], "detail")
    factor: Inline = [_("All of it") if sale.lots else None, f"× {view.amount(sale.factor)}"]
    yield Verdict(factor, bold(money_text(sale.cogs, view)))
    if sale.partial and not sale.undone:
        left = stowed_text(books_of(sale, view), sale.lots[0].lot.ship, view)
        yield labelled(_("Left in the hold, in spaces"), left)


def _supply_text(supply: Supply, view: View) -> str:
    return "" if supply == "usual" else view.word(_SUPPLY, supply)


def _on_offer(search: MarketSearch, view: View) -> Pair:
    stock, found = search.stock, list[Inline]()
    if search.die and search.found:
        plus, times = f"+{stock.plus}" if stock.plus else "", f", ×{stock.times}" if stock.times > 1 else ""
        found = [ShownDie(search.die), plus, times, "→"]
    rarity = row_name(search.rarity, view.rules.trade.rarities, view)
    return labelled(view.field("found"), [*found, str(search.found)], rarity)


def _balance(deal: Deal, view: View) -> Iterator[Block]:
    """Say whether the deal shared a week, and how the calendar and the purse stand after it."""
    _, books = view.translate, books_of(deal, view)
    if deal.shares_week:
        yield Text(_("Together: it shares the week of the deal before it."), "detail")
    if deal.figure and deal.sharing in _NOT_SHARED:
        yield Text(_(_NOT_SHARED[deal.sharing], name=deal.figure.name), "problem")
    if not deal.undone:
        spent = _("Days spent: {days}.", days=deal.days) if deal.days else None
        purse: Inline = [_("Purse"), ":", money_text(books.purse, view)]
        yield Text([spent, dotted(_("Day {day}", day=books.day), purse)], "about")
