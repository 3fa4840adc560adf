"""Rulings on the purse, the calendar and what is in the hold."""

from decimal import Decimal

from savage_rules.campaign.books import Campaign, named_row
from savage_rules.decimals import exact
from savage_rules.dice import roll_die
from savage_rules.engine.audience import User
from savage_rules.engine.transaction import Refused, Transaction, require_range, row_of
from savage_rules.features.campaign.commands import Correct, Salvage, Unload
from savage_rules.features.campaign.rulings import Cargo, Correction, Unloading
from savage_rules.record import replace

MOST_COGS = 999_999_999
_LATEST_DAY = 1_000_000
_PERCENTILE = 100


def require_cogs(books: Campaign, cogs: int) -> None:
    if cogs > books.purse:
        raise Refused("too_few_cogs", value=str(cogs), purse=str(books.purse))


def require_purse_holds(cogs: int) -> None:
    if cogs > MOST_COGS:
        raise Refused("purse_full", value=str(MOST_COGS))


def require_room(books: Campaign, ship_key: str, spaces: Decimal) -> None:
    ship = books.ships.get(ship_key)
    if ship and ship.hold is not None and spaces > (free := ship.hold - books.spaces_aboard(ship_key)):
        raise Refused("no_room", value=exact(spaces), free=exact(free), high=exact(ship.hold))


def correct(transaction: Transaction, _user: User, command: Correct) -> None:
    is_purse = command.field == "purse"
    if is_purse and command.added and command.amount < 0:
        require_cogs(transaction.ledger.campaign, -command.amount)
    else:
        require_range(command.amount, 0, MOST_COGS if is_purse else _LATEST_DAY)
    transaction.issue(
        Correction(field=command.field, amount=command.amount, added=command.added, reason=command.reason)
    )


def salvage(transaction: Transaction, _user: User, command: Salvage) -> None:
    books, grades = transaction.ledger.campaign, transaction.rules.trade.salvage
    grade = row_of(command.grade, grades)
    require_room(books, books.hold_in_use, grade.spaces)
    cargo = Cargo(
        ship=books.hold_in_use,
        grade=named_row(command.grade, grades),
        goods=command.goods,
        usual_spaces=grade.spaces,
        die=roll_die(transaction.dice, grade.die, "salvage", aces=False),
        cogs_per_pip=grade.cogs,
        relic_die=roll_die(transaction.dice, _PERCENTILE, "relic", aces=False),
        relic_chance=grade.relic,
    )
    transaction.issue(settled(cargo))


def settled(cargo: Cargo) -> Cargo:
    overridden = cargo.overridden
    spaces = Decimal(str(overridden.get("spaces", cargo.usual_spaces)))
    lucky = "yes" if cargo.relic_die.total <= cargo.relic_chance else "no"
    return replace(
        cargo,
        spaces=spaces,
        value=Decimal(str(overridden.get("value", spaces * cargo.die.total * cargo.cogs_per_pip))),
        relic=overridden.get("relic", lucky) == "yes",
    )


def unload(transaction: Transaction, _user: User, command: Unload) -> None:
    books = transaction.ledger.campaign
    ship = books.ships.get(command.to) if command.to is not None else None
    lots = tuple(lot for lot in books.lots if lot.id in command.lots and not (ship and lot.ship == ship.key))
    if not lots:
        raise Refused("empty_hold")
    if ship:
        require_room(books, ship.key, sum((lot.spaces for lot in lots), Decimal(0)))
    transaction.issue(Unloading(lots=lots, to=ship))
