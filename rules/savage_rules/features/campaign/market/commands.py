"""The commands for deals, and how they are read."""

from contextlib import suppress
from decimal import Decimal
from typing import Literal

from savage_rules.campaign.books import Named
from savage_rules.engine import amounts
from savage_rules.engine.command import Command
from savage_rules.engine.line import Line, Misread, number, options
from savage_rules.engine.reading import figure_and
from savage_rules.engine.scope import Scope
from savage_rules.features.campaign.shared.reading import known_goods, read_goods
from savage_rules.figure import Figure, FigureId
from savage_rules.language.spelling import fold
from savage_rules.language.vocabulary import means, spellings
from savage_rules.record import record


@record
class SellHold(Command):
    """Sells cargo. With neither `goods` nor `kinds`, the whole hold is sold."""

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


def read_sell(line: Line, scope: Scope) -> Command:
    typed, given = options(line.words(), flags=["together"])
    try:
        return SellHold(figure=scope.figure(typed).id, together="together" in given)
    except Misread as error:
        if not typed or error.reason == "ambiguous_figure":
            raise
        not_a_figure = error
    try:
        figure, (goods, kinds) = figure_and(typed, scope, _wares)
    except Misread as error:
        if number(typed[-1]) is not None or number(typed[0]) is not None:
            raise Misread("sell_is_the_hold", nearest="/sb sell-item") from None
        is_a_name = len(typed) == 1 and (error.reason == "no_figure" or "nearest" in not_a_figure.details)
        raise not_a_figure if is_a_name and not _are_wares(typed[0], scope) else error from None
    return SellHold(figure=figure.id, goods=goods, kinds=kinds, together="together" in given)


def read_sell_item(line: Line, scope: Scope) -> Command:
    typed = amounts.without_unit(line.words(), amounts.money_names(scope.state.rules)) or [line.word()]
    cut = next((index for index, word in enumerate(typed) if index and number(word) is None), len(typed))
    item = " ".join(typed[cut:])
    return SellItem(price=amounts.money(" ".join(typed[:cut])), item=item)


def read_find(line: Line, scope: Scope) -> Command:
    typed, given = options(line.words(), keys=["for"], flags=["small", "together"])
    if not typed:
        raise Misread("usage")
    rarities = scope.state.rules.trade.rarities
    figure, rarity = figure_and(typed, scope, lambda _figure, word, _scope: amounts.row(word, rarities))
    return Find(
        figure=figure.id,
        rarity=rarity.key,
        small="small" in given,
        items=tuple(amounts.listed(given.get("for", ""))),
        together="together" in given,
    )


def read_buy(line: Line, scope: Scope) -> Command:
    words, given = options(line.words(), flags=["together"])
    words = amounts.without_unit(words, spellings("units", "spaces")) or [line.word()]
    # The number comes last, or before the goods, as in `2 spaces ore`. That of "Orc 2" is no count.
    at = max((index for index, word in enumerate(words) if number(word) is not None), default=-1)
    spaces = amounts.fraction(words.pop(-1 if scope.has(" ".join(words[: at + 1])) else at))
    if not words:
        raise Misread("usage")
    figure, goods = _buyer_and_goods(words, scope)
    return Buy(figure=figure.id, goods=goods, spaces=spaces, together="together" in given)


def _buyer_and_goods(typed: list[str], scope: Scope) -> tuple[Figure, Named]:
    """Read a buyer and goods. Any name may be goods, so a mistyped figure must not be taken for some."""
    text, known = " ".join(typed), known_goods(scope)
    if goods := amounts.among(text, known):
        return scope.figure((), scope.acting), goods
    try:
        figure, goods = figure_and(typed, scope, lambda _figure, word, _scope: read_goods(word, scope))
    except Misread as error:
        if error.reason != "no_figure" or len(typed) == 1:
            raise
        raise _no_buyer(typed, scope) from None
    if f" {fold(text)} " in f" {fold(figure.name)} ":
        raise Misread("usage")
    if len(typed) > 1 and goods.names == (text,):
        raise _no_buyer(typed, scope)
    return figure, goods


def _no_buyer(typed: list[str], scope: Scope) -> Misread:
    try:
        scope.named(typed[0])
    except Misread as error:
        if error.reason != "unknown_figure" or "nearest" in error.details:
            return error
    return Misread("figure_or_goods", word=typed[0], value=" ".join(typed))


def _wares(
    _figure: Figure | None, text: str, scope: Scope
) -> tuple[tuple[str, ...], tuple[Literal["salvage", "bought"], ...]]:
    """Read what is to be sold: the keys of goods, and whole kinds of cargo."""
    books = scope.state.ledger.campaign
    stowed = [lot.goods for lot in books.aboard(books.hold_in_use) if lot.goods]
    goods, kinds = list[str](), list[Literal["salvage", "bought"]]()
    for word in amounts.listed(text) or [text]:
        if means(word, "salvage"):
            kinds.append("salvage")
        elif means(word, "goods", "all") and not amounts.among(word, stowed):
            kinds += ["bought"] if means(word, "goods") else ["salvage", "bought"]
        else:
            goods.append(amounts.one_named(word, stowed, "not_in_hold").key)
    return tuple(goods), tuple(kinds)


def _are_wares(text: str, scope: Scope) -> bool:
    with suppress(Misread):
        return bool(_wares(None, text, scope))
    return False
