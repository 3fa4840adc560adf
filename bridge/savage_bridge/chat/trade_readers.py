"""The arguments of the commands for ships, islands and trade."""

from savage_bridge.chat import amounts
from savage_bridge.chat.line import NONE, Line, Misread, number, options, whole
from savage_bridge.chat.readers import figure_and
from savage_bridge.chat.scope import Scope
from savage_bridge.names import fold
from savage_rules.campaign.books import Named
from savage_rules.referee import campaign_commands as commands
from savage_rules.referee.commands import Command

_COUNTS = ("needs", "gunners", "trawlers")


def ledger(_line: Line, scope: Scope) -> Command:
    return commands.ShowLedger(scene=scope.scene)


def ship(line: Line, scope: Scope) -> Command:
    name, given = options(line.words(), keys=[*_COUNTS, "size", "crew", "captain", "hold"], flags=["lost"])
    if not (name or given or scope.state.ledger.campaign.ship):
        raise Misread("usage")
    cleared = tuple(key for key in ("captain", "hold") if fold(given.get(key, "")) in NONE)
    given = {key: value for key, value in given.items() if key not in cleared}
    needs, gunners, trawlers = (whole(given[key]) if key in given else None for key in _COUNTS)
    return commands.FitShip(
        name=amounts.any_name(" ".join(name), _ships(scope)) if name else None,
        size=amounts.row(given["size"], scope.state.rules.crews.sizes) if "size" in given else None,
        needs=needs,
        crew=amounts.crew(given["crew"]) if "crew" in given else None,
        gunners=gunners,
        trawlers=trawlers,
        captain=scope.figure(given["captain"].split()).id if "captain" in given else None,
        hold=amounts.fraction(given["hold"]) if "hold" in given else None,
        cleared=cleared,
        lost="lost" in given,
    )


def sail(line: Line, scope: Scope) -> Command:
    return commands.Sail(ship=amounts.one_named(line.rest(), _ships(scope)).key if line else None)


def island(line: Line, scope: Scope) -> Command:
    name, given = options(line.words(), keys=["surplus", "short"])
    if not name:
        raise Misread("usage")
    visited = (one.name for one in scope.state.ledger.campaign.islands.values())
    surplus, short = (
        tuple({one.key: one for one in (_goods(word, scope) for word in amounts.listed(given[key]))}.values())
        if key in given
        else None
        for key in ("surplus", "short")
    )
    named = amounts.any_name(" ".join(name), [*amounts.rows_named(scope.state.rules.trade.islands), *visited])
    return commands.Arrive(name=named, surplus=surplus, short=short)


def purse(line: Line, _scope: Scope) -> Command:
    amount, given = options(line.words(), keys=["add", "spend", "for"])
    reason = given.pop("for", "")
    if bool(amount) + len(given) != 1:
        raise Misread("usage")
    cogs = amounts.whole_money(" ".join([*amount, *given.values()]))
    # A sign could mean a change as well as a balance.
    if (amount and amount[0].startswith("+")) or (given and cogs < 0):
        raise Misread("usage")
    return commands.Correct(
        field="purse", amount=-cogs if "spend" in given else cogs, added=not amount, reason=reason
    )


def day(line: Line, _scope: Scope) -> Command:
    word = line.word()
    return commands.Correct(field="day", amount=whole(word), added=word.startswith("+"))


def salvage(line: Line, scope: Scope) -> Command:
    grade, given = options(line.words(), keys=["goods"])
    if not grade:
        raise Misread("usage")
    key = amounts.row(" ".join(grade), scope.state.rules.trade.salvage).key
    goods = given.get("goods", "none")
    return commands.Salvage(grade=key, goods=None if fold(goods) in NONE else _goods(goods, scope))


def unload(line: Line, scope: Scope) -> Command:
    name, given = options(line.words(), keys=["to"])
    if not name:
        raise Misread("usage")
    books, typed = scope.state.ledger.campaign, " ".join(name)
    lots = books.aboard(books.hold_in_use)
    if fold(typed) not in ("all", "все"):
        wanted = amounts.one_named(
            typed, dict.fromkeys(one for lot in lots for one in (lot.goods, lot.grade) if one)
        )
        lots = tuple(lot for lot in lots if wanted in (lot.goods, lot.grade))
    to = amounts.one_named(given["to"], _ships(scope)).key if "to" in given else None
    return commands.Unload(lots=tuple(lot.id for lot in lots), to=to)


def sell(line: Line, scope: Scope) -> Command:
    return commands.SellHold(figure=scope.figure(line.words()).id)


def sell_item(line: Line, _scope: Scope) -> Command:
    typed = line.words() or [line.word()]
    cut = next((index for index, word in enumerate(typed) if index and number(word) is None), len(typed))
    item = " ".join(typed[cut:])
    return commands.SellItem(price=amounts.money(" ".join(typed[:cut])), item=item)


def find(line: Line, scope: Scope) -> Command:
    typed, given = options(line.words(), keys=["for"], flags=["small"])
    if not typed:
        raise Misread("usage")
    rarities = scope.state.rules.trade.rarities
    figure, rarity = figure_and(typed, scope, lambda _figure, word, _scope: amounts.row(word, rarities))
    items = tuple(amounts.listed(given.get("for", "")))
    return commands.Find(figure=figure.id, rarity=rarity.key, small="small" in given, items=items)


def buy(line: Line, scope: Scope) -> Command:
    *typed, last = line.words() or [line.word()]
    spaces = amounts.fraction(last)
    if not typed:
        raise Misread("usage")
    figure, goods = figure_and(typed, scope, lambda _figure, word, _scope: _goods(word, scope))
    # Any name may be goods, so a mistyped figure, or a figure alone, must not be taken for some.
    if goods.names == (" ".join(typed),) and len(typed) > 1 and goods not in _known_goods(scope):
        scope.named(typed[0])
    if f" {fold(' '.join(typed))} " in f" {fold(figure.name)} ":
        raise Misread("usage")
    return commands.Buy(figure=figure.id, goods=goods, spaces=spaces)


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
