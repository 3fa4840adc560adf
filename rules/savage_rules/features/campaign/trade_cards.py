"""The cards of islands, deals and cargo."""

from collections.abc import Iterable, Iterator, Sequence

from savage_rules.campaign.books import Island
from savage_rules.campaign.trade import Supply
from savage_rules.engine.card import Block, Blocks, Card, Inline, Pair, ShownDie, Span, Text, Verdict
from savage_rules.engine.card_parts import bold, foot, labelled, overrides
from savage_rules.engine.view import View, signed
from savage_rules.features.campaign.card_parts import (
    books_of,
    dotted,
    factors_listed,
    lot_name,
    money_text,
    names_listed,
    row_name,
    ship_name,
    stowed_text,
    titled,
    trait_roll_parts,
)
from savage_rules.features.campaign.rulings import (
    Arrival,
    Cargo,
    Correction,
    Deal,
    MarketSearch,
    Purchase,
    Sale,
    Search,
    Unloading,
)
from savage_rules.language.translation import N_

_SUPPLY = {"surplus": N_("in surplus"), "short": N_("in shortage")}
_NOT_SHARED = {
    "shared_again": N_("{name} has already made a deal in this week."),
    "same_figure": N_("Not together: {name} also made the deal before it."),
    "no_week": N_("Not together: no other deal has just been made here."),
}


def arrival_card(arrival: Arrival, view: View) -> Card:
    _ = view.translate
    blocks = [
        titled(arrival, view, view.name(arrival.island.name)),
        Text([_("The party arrives."), _("Day {day}", day=books_of(arrival, view).day)], "about"),
        *market_lines(arrival.island, view),
        *foot(arrival, view),
    ]
    return Card("island", blocks, arrival.undone)


def market_lines(island: Island, view: View) -> list[Block]:
    """List the goods that an island has too much of, and those that it lacks."""
    _ = view.translate
    sides = ((_("In surplus:"), island.surplus), (_("In shortage:"), island.short))
    return [Text([title, names_listed(goods, view)], "detail") for title, goods in sides if goods]


def correction_card(correction: Correction, view: View) -> Card:
    _, books, is_purse = view.translate, books_of(correction, view), correction.field == "purse"
    blocks: list[Block] = [titled(correction, view, _("Purse") if is_purse else _("Calendar"))]
    if correction.added:
        blocks.append(labelled(correction.reason or _("Change"), signed(correction.amount)))
    elif correction.reason:
        blocks.append(Text(correction.reason))
    if not correction.undone:
        now = money_text(books.purse, view) if is_purse else _("Day {day}", day=books.day)
        blocks.append(labelled(_("Now"), now))
    return Card("correction", [*blocks, *foot(correction, view)], correction.undone)


def salvage_card(cargo: Cargo, view: View) -> Card:
    _, spaces = view.translate, view.amount(cargo.spaces)
    grade = row_name(cargo.grade, view.rules.trade.salvage, view)
    aboard = _("in the hold: {stowed}", stowed=stowed_text(books_of(cargo, view), cargo.ship, view))
    blocks = [
        titled(cargo, view, _("Salvage")),
        Text(dotted(grade, view.name(cargo.goods) if cargo.goods else None), "about"),
        labelled(
            [view.field("value"), ShownDie(cargo.die)],
            money_text(cargo.value, view),
            f"× {cargo.cogs_per_pip} × {spaces}",
        ),
        labelled(view.field("spaces"), spaces, None if cargo.undone else aboard),
        labelled(
            [view.field("relic"), ShownDie(cargo.relic_die)],
            _("Yes") if cargo.relic else _("No"),
            f"≤ {cargo.relic_chance}",
        ),
        *foot(cargo, view, ["value", "spaces"]),
    ]
    return Card("cargo", blocks, cargo.undone)


def why_salvage(cargo: Cargo, view: View) -> Blocks:
    _ = view.translate
    rule = _(
        "The die sets the value of each space. There is a relic if the d100 is at or under the chance."
        " These dice do not ace."
    )
    return [*overrides(cargo, view), Text(rule)]


def unloading_card(unloading: Unloading, view: View) -> Card:
    _, to = view.translate, unloading.to
    title = _("Moved aboard: {ship}", ship=ship_name(to, view.language)) if to else _("Left behind")
    lots = (labelled(lot_name(lot, view), view.amount(lot.spaces)) for lot in unloading.lots)
    return Card("unload", [titled(unloading, view, title), *lots, *foot(unloading, view)], unloading.undone)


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
        yield Text(f"{lot_name(lot, view)}: {_('bought here, so it stays in the hold')}", "detail")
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
        purse = f"{_('Purse')}: {money_text(books.purse, view)}"
        yield Text([spent, dotted(_("Day {day}", day=books.day), purse)], "about")
