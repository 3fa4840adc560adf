"""What each ruling does to the campaign's books.

The books are worked out afresh from the rulings that stand, so an override, a Benny or an undo needs no
bookkeeping of its own. Only a ruling's own numbers are read here, never the rules.
"""

from savage_rules.campaign.books import Campaign, CharacterState, Lot, Week
from savage_rules.campaign.crews import crew_of
from savage_rules.campaign.glow import after_roll, with_level
from savage_rules.engine.ledger import Ledger
from savage_rules.engine.ruling import Ruling
from savage_rules.features.campaign.rulings import (
    Arrival,
    CampaignEntry,
    Cargo,
    Correction,
    Deal,
    Learned,
    MadnessRoll,
    MindChange,
    PartyChoice,
    Purchase,
    Rest,
    Sale,
    Search,
    ShipChange,
    Unloading,
    Voyage,
)
from savage_rules.record import replace


def posted(books: Campaign, ruling: CampaignEntry) -> Campaign:
    if ruling.undone:
        return books
    match ruling:
        case MadnessRoll() | MindChange() | Learned():
            return replace(books, minds={**books.minds, ruling.person: mind_after(books, ruling)})
        case Voyage(days=days):
            books = _with_rest_over(books)
            return replace(books, day=books.day + days, sailed=books.sailed + days, at_sea=True)
        case Rest(days=days) if days >= ruling.needed:
            books = _with_rest_over(books)
            return replace(books, day=books.day + days, rested_on=books.day + days, sailed=0, rested=True)
        case Rest(days=days):
            return replace(books, day=books.day + days)
        case Search():
            return _with_days_spent(books, ruling)
        case PartyChoice():
            return replace(books, party=ruling.persons)
        case ShipChange():
            return _with_ship(books, ruling)
        case Arrival(island=island):
            moved_on = books.island and books.island.name.key != island.name.key
            books = replace(books, islands={**books.islands, island.name.key: island})
            return replace(books, island=island, at_sea=False, week=None if moved_on else books.week)
        case Correction(field="purse"):
            return replace(books, purse=ruling.amount + books.purse * ruling.added)
        case Correction(added=True):
            return replace(books, day=books.day + ruling.amount)
        case Correction():
            # A new calendar is no time passed.
            return replace(books, day=ruling.amount, rested_on=books.rested_on + ruling.amount - books.day)
        case Cargo():
            lot = Lot(
                id=ruling.id,
                goods=ruling.goods,
                grade=ruling.grade,
                spaces=ruling.spaces,
                value=ruling.value,
                ship=ruling.ship,
            )
            return replace(books, lots=(*books.lots, lot), relics=books.relics + ruling.relic)
        case Unloading(lots=lots, to=ship):
            moved = (replace(lot, ship=ship.key) for lot in lots if ship)
            return replace(books, lots=(*_without(books, lots), *moved))
        case Sale():
            left = _without(books, taken_by(ruling))
            return replace(_with_days_spent(books, ruling), purse=books.purse + ruling.cogs, lots=left)
        case Purchase():
            return _with_purchase(books, ruling)
        case _:
            return books


def books_after(ledger: Ledger, last: Ruling | None = None) -> Campaign:
    """As they stood after that ruling, or as they stand."""
    books = ledger.brought_forward
    for ruling in ledger.rulings.values():
        books = posted(books, ruling) if isinstance(ruling, CampaignEntry) else books
        if last and ruling.id == last.id:
            break
    return books


def mind_after(books: Campaign, ruling: MadnessRoll | MindChange | Learned) -> CharacterState:
    mind = books.mind(ruling.person)
    match ruling:
        case MadnessRoll() if "level" in ruling.overridden:
            return with_level(mind, int(ruling.overridden["level"]), ruling.occasion)
        case MadnessRoll():
            return after_roll(mind, ruling.occasion, ruling.gained, ruling.last_level)
        case Learned():
            return replace(mind, powers=tuple(dict.fromkeys((*mind.powers, ruling.known))))
        case MindChange(field="madness"):
            return with_level(mind, ruling.number_given)
        case MindChange(field="charisma"):
            return replace(mind, charisma=ruling.number_given)
        case MindChange(field="advances"):
            return replace(mind, advances=tuple(edge.key for edge in ruling.named))
        case _:
            return replace(mind, arcane="".join(source.key for source in ruling.named))


def taken_by(ruling: CampaignEntry) -> tuple[Lot, ...]:
    """The lots that it takes out of a hold."""
    if isinstance(ruling, Sale):
        return tuple(one.lot for one in ruling.lots)
    return ruling.lots if isinstance(ruling, Unloading) else ()


def _without(books: Campaign, lots: tuple[Lot, ...]) -> tuple[Lot, ...]:
    gone = {lot.id for lot in lots}
    return tuple(lot for lot in books.lots if lot.id not in gone)


def _with_rest_over(books: Campaign) -> Campaign:
    """What a rest did not shed stays. Its rolls are posted after it, so that is settled only now."""
    if not books.rested:
        return books
    minds = {person: replace(mind, from_voyage=0) for person, mind in books.minds.items()}
    return replace(books, minds=minds, rested=False)


def _with_days_spent(books: Campaign, deal: Deal) -> Campaign:
    day = books.day + deal.days
    if not deal.figure:
        return replace(books, day=day)
    week = books.week if books.week and deal.shares_week else Week(began=books.day, ended=day, traders=())
    return replace(books, day=day, week=replace(week, ended=day, traders=(*week.traders, deal.figure.id)))


def _with_ship(books: Campaign, change: ShipChange) -> Campaign:
    if change.lost or change.new_crew:
        minds = {person: mind for person, mind in books.minds.items() if person != crew_of(change.ship)}
        books = replace(books, minds=minds)
    key = change.ship.key
    others = {other: ship for other, ship in books.ships.items() if other != key}
    if change.lost:
        return replace(books, ships=others, lots=_without(books, books.aboard(key)))
    # What was stowed before there was any ship goes aboard the first.
    lots = books.lots if books.ships else tuple(replace(lot, ship=key) for lot in books.lots)
    return replace(books, ships={**others, key: change.ship}, lots=lots)


def _with_purchase(books: Campaign, purchase: Purchase) -> Campaign:
    lot = Lot(
        id=purchase.id,
        goods=purchase.goods,
        spaces=purchase.spaces,
        value=purchase.spaces * purchase.price,
        ship=purchase.ship,
        bought_at=purchase.island.key if purchase.island else "",
    )
    lots = (*books.lots, lot) if lot.spaces else books.lots
    return replace(_with_days_spent(books, purchase), purse=books.purse - purchase.cogs, lots=lots)
