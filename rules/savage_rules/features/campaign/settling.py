"""Going through the books after any of their rulings is made or changed."""

from savage_rules.campaign.books import Campaign
from savage_rules.decimals import exact
from savage_rules.engine.ruling import Ruling
from savage_rules.engine.transaction import Refused, Transaction
from savage_rules.features.campaign import cargo, madness, market, passage
from savage_rules.features.campaign.posting import posted, taken_by
from savage_rules.features.campaign.rulings import (
    CampaignEntry,
    Cargo,
    Correction,
    MadnessRoll,
    Purchase,
    Sale,
    Search,
    ShipChange,
    Unloading,
    Voyage,
)
from savage_rules.features.trait_rolls.rulings import Roll, TraitRoll


def settle(transaction: Transaction) -> None:
    """Raises Refused where a change would leave that ruling, or a later one, without cogs or cargo."""
    changed = [entry for entry in transaction.entries if isinstance(entry, Ruling)]
    touched = {entry.cause if isinstance(entry, Roll) and entry.cause else entry.id for entry in changed}
    touched |= {trip.id for trip in transaction.ledger.standing(Voyage) if trip.cause in touched}
    if not any(isinstance(transaction.ledger.rulings.get(key), CampaignEntry) for key in touched):
        return
    for trip in _voyages_among(transaction, touched):
        passage.follow_length(transaction, trip)
    _go_through(transaction, touched)
    count = transaction.ledger.public_count + transaction.ledger.secret_count
    for trip in _voyages_among(transaction, touched):
        madness.roll_what_is_due(transaction, trip)
    madness.roll_for_rest(transaction)
    if count != transaction.ledger.public_count + transaction.ledger.secret_count:
        _go_through(transaction, touched)


def _voyages_among(transaction: Transaction, touched: set[str]) -> list[Voyage]:
    return [trip for trip in transaction.ledger.standing(Voyage) if trip.id in touched]


def _go_through(transaction: Transaction, touched: set[str]) -> None:
    books, is_changed = transaction.ledger.brought_forward, False
    for ruling in [one for one in transaction.ledger.rulings.values() if not one.undone]:
        if isinstance(ruling, TraitRoll) and ruling.purpose == "entertain" and ruling.cause in touched:
            transaction.revise(madness.reweighed(transaction, ruling, books))
        if not isinstance(ruling, CampaignEntry):
            continue
        is_touched = ruling.id in touched or ruling.cause in touched
        ruling = transaction.revise(_settled(transaction, ruling, books, is_touched))
        try:
            _require_means(books, ruling)
        except Refused as refused:
            raise refused if is_touched else Refused("depends", number=ruling.number) from None
        purse, books = books.purse, posted(books, ruling)
        # An older journal may hold a purse past the limit, which must not bar every later command.
        is_changed = is_changed or is_touched
        if is_changed and books.purse > purse:
            cargo.require_purse_holds(books.purse)


def _settled(
    transaction: Transaction, ruling: CampaignEntry, books: Campaign, is_touched: bool
) -> CampaignEntry:
    """Another day's roll keeps its outcome; only the level that it leads to follows the books."""
    match ruling:
        case MadnessRoll():
            in_voyage = is_touched and ruling.occasion == "voyage"
            return madness.settled(
                madness.reweighed(transaction, ruling, books) if in_voyage else ruling, books
            )
        case Cargo():
            return cargo.settled(ruling)
        case Sale() | Search() | Purchase():
            return market.timed(market.settled(transaction, ruling) if is_touched else ruling, books)
        case _:
            return ruling


def _require_means(books: Campaign, ruling: CampaignEntry) -> None:
    after = posted(books, ruling)
    if isinstance(ruling, Purchase | Correction):
        cargo.require_cogs(books, books.purse - after.purse)
    if isinstance(ruling, Cargo | Purchase):
        cargo.require_room(books, ruling.ship, ruling.spaces)
    if isinstance(ruling, Unloading) and ruling.to:
        cargo.require_room(
            books, ruling.to.key, after.spaces_aboard(ruling.to.key) - books.spaces_aboard(ruling.to.key)
        )
    if isinstance(ruling, ShipChange) and (limit := ruling.ship.hold) is not None:
        stowed = after.spaces_aboard(ruling.ship.key)
        if stowed > limit:
            raise Refused("hold_too_small", value=exact(stowed), high=exact(limit))
    adrift = any(lot.ship not in (after.ships or [""]) for lot in after.lots)
    if adrift or any(lot not in books.lots for lot in taken_by(ruling)):
        raise Refused("cargo_gone", number=ruling.number)
