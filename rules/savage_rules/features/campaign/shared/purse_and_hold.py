"""The limits of the purse and of a ship's hold, and the refusals that keep to them."""

from collections.abc import Iterable
from decimal import Decimal

from savage_rules.campaign.books import Campaign, Lot
from savage_rules.decimals import exact
from savage_rules.engine.card import Card
from savage_rules.engine.feature import Sentence
from savage_rules.engine.ruling import Ruling
from savage_rules.engine.sentences import Details, refusal_card
from savage_rules.engine.transaction import Refused
from savage_rules.engine.view import View
from savage_rules.features.campaign.shared.card_parts import money_name
from savage_rules.language.translation import N_

MOST_COGS = 999_999_999

MOST_ABOARD = 10_000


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


def require_aboard(books: Campaign, lots: Iterable[Lot], ruling: Ruling) -> None:
    """Refuse a ruling whose lots are no longer where it found them."""
    if any(lot not in books.lots for lot in lots):
        raise Refused("cargo_gone", number=ruling.number)


def lots_without(books: Campaign, lots: tuple[Lot, ...]) -> tuple[Lot, ...]:
    """List the lots that are left in the holds once these are taken out."""
    gone = {lot.id for lot in lots}
    return tuple(lot for lot in books.lots if lot.id not in gone)


def naming_money(text: str) -> Sentence:
    """Make a refusal that names the table's money, in the form that follows its `value`."""

    def card(details: Details, view: View) -> Card:
        amount = details.get("value", "")
        money = money_name(int(amount) if amount.isdecimal() else 0, view)
        return refusal_card(text, {"money": money, **details}, view)

    return card


PURSE_AND_HOLD_REFUSALS: dict[str, Sentence] = {
    "too_few_cogs": naming_money(N_("That takes {value} {money}, and the purse holds {purse}.")),
    "purse_full": naming_money(N_("The purse cannot hold more than {value} {money}.")),
    "no_room": N_("Spaces needed: {value}. Free in the hold: {free} of {high}."),
    "empty_hold": N_("The hold has nothing for that."),
    "cargo_gone": N_("The cargo of #{number} is no longer where it was."),
}
