"""This module reads the arguments of the commands for ships, islands and trade."""

from contextlib import suppress
from typing import Literal

from savage_rules.campaign.books import Named
from savage_rules.engine import amounts
from savage_rules.engine.command import Command
from savage_rules.engine.line import NONE, Line, Misread, number, option_for, options, whole
from savage_rules.engine.reading import figure_and
from savage_rules.engine.scope import Scope
from savage_rules.features.campaign.cargo import MOST_COGS
from savage_rules.features.campaign.commands import (
    Arrive,
    Buy,
    Correct,
    Find,
    FitShip,
    Sail,
    Salvage,
    SellHold,
    SellItem,
    ShowLedger,
    Unload,
)
from savage_rules.figure import Figure, FigureId
from savage_rules.language.names import fold
from savage_rules.language.vocabulary import means, spellings

_COUNTS = ("needs", "gunners", "trawlers")
_OF_A_SHIP = (*_COUNTS, "size", "crew", "captain", "hold")
_OF_AN_ISLAND = ("surplus", "short")


def ledger(_line: Line, scope: Scope) -> Command:
    return ShowLedger(scene=scope.scene)


def ship(line: Line, scope: Scope) -> Command:
    name, given = options(line.words(), keys=_OF_A_SHIP, flags=["lost"])
    if not (name or given or scope.state.ledger.campaign.ship):
        raise Misread("no_ship")
    name, size = (name, given["size"]) if "size" in given else _name_and_size(name, scope)
    crew, hands = amounts.crew(given["crew"]) if "crew" in given else (None, [])
    cleared = tuple(key for key in ("captain", "hold") if fold(given.get(key, "")) in NONE)
    given = {key: value for key, value in given.items() if key not in cleared}
    needs, gunners, trawlers = (whole(given[key]) if key in given else None for key in _COUNTS)
    return FitShip(
        name=amounts.name_before(name, _OF_A_SHIP, _ships(scope), proper=True) if name else None,
        size=None if size is None else amounts.row(size, scope.state.rules.crews.sizes),
        needs=needs,
        crew=crew,
        named_hands=tuple(_hand(hand, scope) for hand in hands),
        gunners=gunners,
        trawlers=trawlers,
        captain=scope.figure(given["captain"].split()).id if "captain" in given else None,
        hold=amounts.fraction(
            " ".join(amounts.without_unit(given["hold"].split(), spellings("units", "spaces")))
        )
        if "hold" in given
        else None,
        cleared=cleared,
        lost="lost" in given,
    )


def sail(line: Line, scope: Scope) -> Command:
    typed = line.rest()
    if typed[:1].isdigit() and not amounts.among(typed, _ships(scope)):
        raise Misread("sail_is_a_roll", nearest=f"/sb voyage {typed}")
    return Sail(ship=amounts.one_named(typed, _ships(scope)).key if typed else None)


def island(line: Line, scope: Scope) -> Command:
    name, given = options(line.words(), keys=_OF_AN_ISLAND)
    if not name:
        raise Misread("usage")
    visited = (one.name for one in scope.state.ledger.campaign.islands.values())
    surplus, short = (
        tuple({one.key: one for one in (_goods(word, scope) for word in amounts.listed(given[key]))}.values())
        if key in given
        else None
        for key in _OF_AN_ISLAND
    )
    known = [*amounts.rows_named(scope.state.rules.trade.islands), *visited]
    named = amounts.name_before(name, _OF_AN_ISLAND, known, proper=True)
    return Arrive(name=named, surplus=surplus, short=short)


def purse(line: Line, scope: Scope) -> Command:
    amount, given = options(line.words(), keys=["add", "spend", "for"])
    reason = given.pop("for", "")
    if bool(amount) + len(given) != 1:
        raise Misread("usage")
    typed = " ".join([*amount, *given.values()]).split()
    cogs = amounts.whole_money(" ".join(amounts.without_unit(typed, amounts.money_names(scope.state.rules))))
    # A sign could mean a change as well as a balance.
    hint = f"/sb purse {'spend' if cogs < 0 else 'add'}={abs(cogs)}"
    if amount and cogs < 0:
        raise Misread("out_of_range", value=str(cogs), low="0", high=str(MOST_COGS), nearest=hint)
    if cogs < 0 or (amount and amount[0].startswith("+")):
        raise Misread("signed_purse", nearest=hint)
    return Correct(field="purse", amount=-cogs if "spend" in given else cogs, added=not amount, reason=reason)


def day(line: Line, _scope: Scope) -> Command:
    added = line.text.startswith("+")
    return Correct(field="day", amount=amounts.days(line.words()), added=added)


def salvage(line: Line, scope: Scope) -> Command:
    grade, given = options(line.words(), keys=["goods"])
    if not grade:
        raise Misread("usage")
    # "Good salvage" is the grade "good".
    grade = [word for word in grade if not means(word, "salvage")] or grade
    key = amounts.row(" ".join(grade), scope.state.rules.trade.salvage).key
    goods = given.get("goods", "none")
    return Salvage(grade=key, goods=None if fold(goods) in NONE else _goods(goods, scope))


def unload(line: Line, scope: Scope) -> Command:
    name, given = options(line.words(), keys=["to"])
    if not name:
        raise Misread("usage")
    books, typed = scope.state.ledger.campaign, " ".join(name)
    lots = books.aboard(books.hold_in_use)
    stowed = [one for lot in lots for one in (lot.goods, lot.grade) if one]
    if means(typed, "salvage") and not amounts.among(typed, stowed):
        lots = tuple(lot for lot in lots if lot.grade)
    elif not means(typed, "all"):
        # A lot keeps the names that its grade had when it was found.
        keys = {one.key for one in stowed}
        renamed = (one for one in amounts.rows_named(scope.state.rules.trade.salvage) if one.key in keys)
        wanted = amounts.one_named(typed, [*stowed, *renamed]).key
        lots = tuple(lot for lot in lots if any(one and one.key == wanted for one in (lot.goods, lot.grade)))
    to = amounts.one_named(given["to"], _ships(scope)).key if "to" in given else None
    return Unload(lots=tuple(lot.id for lot in lots), to=to)


def sell(line: Line, scope: Scope) -> Command:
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


def sell_item(line: Line, scope: Scope) -> Command:
    typed = amounts.without_unit(line.words(), amounts.money_names(scope.state.rules)) or [line.word()]
    cut = next((index for index, word in enumerate(typed) if index and number(word) is None), len(typed))
    item = " ".join(typed[cut:])
    return SellItem(price=amounts.money(" ".join(typed[:cut])), item=item)


def find(line: Line, scope: Scope) -> Command:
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


def buy(line: Line, scope: Scope) -> Command:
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
    """Read a buyer and goods. Any name may be goods, so a mistyped or lone figure is not taken for some."""
    text, known = " ".join(typed), _known_goods(scope)
    if goods := amounts.among(text, known):
        return scope.figure((), scope.acting), goods
    try:
        figure, goods = figure_and(typed, scope, lambda _figure, word, _scope: _goods(word, scope))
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


def _name_and_size(name: list[str], scope: Scope) -> tuple[list[str], str | None]:
    """Split a ship's name from a size that follows it without `size=`, as in `/sb ship Gull small`."""
    sizes = amounts.rows_named(scope.state.rules.crews.sizes)
    if not amounts.among(" ".join(name), _ships(scope)):
        for cut in range(max(0, len(name) - 2), len(name)):
            lacks_equals = cut and option_for(name[cut - 1], _OF_A_SHIP)
            if not lacks_equals and amounts.among(" ".join(name[cut:]), sizes):
                return name[:cut], " ".join(name[cut:])
    return name, None


def _hand(name: str, scope: Scope) -> FigureId:
    try:
        return scope.named(name).id
    except Misread as error:
        if error.reason != "unknown_figure":
            raise
        raise Misread("bad_crew", **error.details, value=name) from None


def _ships(scope: Scope) -> list[Named]:
    return [
        Named(key=key, names=(one.name,)) for key, one in scope.state.ledger.campaign.ships.items() if key
    ]


def _known_goods(scope: Scope) -> list[Named]:
    books = scope.state.ledger.campaign
    traded = (goods for one in books.islands.values() for goods in (*one.surplus, *one.short))
    stowed = (lot.goods for lot in books.lots if lot.goods)
    return [*amounts.rows_named(scope.state.rules.trade.goods), *traded, *stowed]


def _goods(word: str, scope: Scope) -> Named:
    return amounts.any_name(word, _known_goods(scope))
