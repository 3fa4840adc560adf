"""Going through the books after any of their rulings is made or changed."""

from savage_rules.campaign.books import Campaign
from savage_rules.decimals import exact
from savage_rules.engine.ruling import Numbered
from savage_rules.engine.transaction import Desk, Refused
from savage_rules.features.campaign import cargo, madness, market, passage
from savage_rules.features.campaign.posting import posted, taken_by
from savage_rules.features.campaign.rulings import (
    Booked,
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


def settle(desk: Desk) -> None:
    """Raises Refused where a change would leave that ruling, or a later one, without cogs or cargo."""
    changed = [entry for entry in desk.entries if isinstance(entry, Numbered)]
    touched = {entry.cause if isinstance(entry, Roll) and entry.cause else entry.id for entry in changed}
    touched |= {trip.id for trip in desk.ledger.standing(Voyage) if trip.cause in touched}
    if not any(isinstance(desk.ledger.rulings.get(key), Booked) for key in touched):
        return
    for trip in _voyages_among(desk, touched):
        passage.follow_length(desk, trip)
    _go_through(desk, touched)
    count = desk.ledger.public_count + desk.ledger.secret_count
    for trip in _voyages_among(desk, touched):
        madness.roll_what_is_due(desk, trip)
    madness.roll_for_rest(desk)
    if count != desk.ledger.public_count + desk.ledger.secret_count:
        _go_through(desk, touched)


def _voyages_among(desk: Desk, touched: set[str]) -> list[Voyage]:
    return [trip for trip in desk.ledger.standing(Voyage) if trip.id in touched]


def _go_through(desk: Desk, touched: set[str]) -> None:
    books, is_changed = desk.ledger.brought_forward, False
    for ruling in [one for one in desk.ledger.rulings.values() if not one.undone]:
        if isinstance(ruling, TraitRoll) and ruling.purpose == "entertain" and ruling.cause in touched:
            desk.revise(madness.reweighed(desk, ruling, books))
        if not isinstance(ruling, Booked):
            continue
        is_touched = ruling.id in touched or ruling.cause in touched
        ruling = desk.revise(_settled(desk, ruling, books, is_touched))
        try:
            _require_means(books, ruling)
        except Refused as refused:
            raise refused if is_touched else Refused("depends", number=ruling.number) from None
        purse, books = books.purse, posted(books, ruling)
        # An older journal may hold a purse past the limit, which must not bar every later command.
        is_changed = is_changed or is_touched
        if is_changed and books.purse > purse:
            cargo.require_purse_holds(books.purse)


def _settled(desk: Desk, ruling: Booked, books: Campaign, is_touched: bool) -> Booked:
    """Another day's roll keeps its outcome; only the level that it leads to follows the books."""
    match ruling:
        case MadnessRoll():
            in_voyage = is_touched and ruling.occasion == "voyage"
            return madness.settled(madness.reweighed(desk, ruling, books) if in_voyage else ruling, books)
        case Cargo():
            return cargo.settled(ruling)
        case Sale() | Search() | Purchase():
            return market.timed(market.settled(desk, ruling) if is_touched else ruling, books)
        case _:
            return ruling


def _require_means(books: Campaign, ruling: Booked) -> None:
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
