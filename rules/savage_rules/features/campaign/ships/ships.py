"""Recording a ship, and sailing it."""

from savage_rules.campaign.books import Hand, Ship
from savage_rules.campaign.crews import crew_bonus, muster
from savage_rules.combat.traits import of_the_mind
from savage_rules.dice import roll_trait
from savage_rules.engine.audience import User, audience_for
from savage_rules.engine.transaction import Refused, Transaction, require_owner, require_range
from savage_rules.features.campaign.shared.people import crew_figure, in_person
from savage_rules.features.campaign.shared.purse_and_hold import MOST_ABOARD
from savage_rules.features.campaign.ships.commands import FitShip, Sail
from savage_rules.features.campaign.ships.crew import as_hand, mustered
from savage_rules.features.campaign.ships.rulings import Sailing, ShipChange
from savage_rules.features.trait_rolls import trait_rolls
from savage_rules.modifiers import named, total_of
from savage_rules.record import extended, replace

_WILD_DIE = 6


def fit_ship(transaction: Transaction, _user: User, command: FitShip) -> None:
    """Record, change or lose a ship, and make it the one in use."""
    books, rules, name = transaction.ledger.campaign, transaction.rules.crews, command.name
    known = books.ships.get(name.key) if name else books.ship
    if command.lost and not known:
        raise Refused("no_ship")
    ship = known or Ship(key=name.key if name else "", name=name.names[0] if name else "")
    for field in ("size", "needs", "crew", "gunners", "trawlers", "hold"):
        if (value := getattr(command, field)) is not None:
            ship = replace(ship, **{field: value})
    for count in (
        ship.needs,
        ship.gunners,
        ship.trawlers,
        ship.hold or 0,
        *(hands for _, hands in ship.crew),
    ):
        require_range(count, 0, MOST_ABOARD)
    size = rules.sizes.get(ship.size.key) if ship.size else None
    if size and size.needs_crew and not ship.needs:
        raise Refused("needs_crew")
    ship = replace(ship, hold=None) if "hold" in command.cleared else ship
    kept = None if "captain" in command.cleared else transaction.state.person(ship.captain)
    captain = in_person(transaction, command.captain) if command.captain else kept
    if captain or "captain" in command.cleared:
        ship = replace(
            ship, captain=captain.person if captain else "", captain_name=captain.name if captain else ""
        )
    new_crew = command.crew is not None and known is not None and mustered(transaction.state, known).crew_mad
    ship = mustered(transaction.state, replace(ship, named_hands=_named_hands(transaction, ship, command)))
    ship = replace(ship, crew_mad=False) if new_crew else ship
    change = ShipChange(
        ship=ship,
        muster=muster(ship, rules),
        lost=command.lost,
        new_crew=new_crew,
        audience=audience_for(captain) if captain else None,
    )
    transaction.issue(change)


def _named_hands(transaction: Transaction, ship: Ship, command: FitShip) -> tuple[Hand, ...]:
    """List the named hands. The crew is besides the captain, so a hand who is made captain leaves it."""
    if command.crew is None:
        return tuple(hand for hand in ship.named_hands if hand.person != ship.captain)
    figures = {
        figure.person: figure for figure in (in_person(transaction, key) for key in command.named_hands)
    }
    for figure in figures.values():
        if figure.hidden:
            raise Refused("is_hidden", name=figure.name)
        if figure.person == ship.captain:
            raise Refused("captain_in_crew", name=figure.name)
    return tuple(as_hand(transaction.state, figure) for figure in figures.values())


def sail(transaction: Transaction, user: User, command: Sail) -> None:
    """Make the crew's group roll, and then the captain's with what the crew gives."""
    books, rules = transaction.ledger.campaign, transaction.rules.crews
    ship = books.ship if command.ship is None else books.ships.get(command.ship)
    if not ship:
        raise Refused("no_ship")
    captain = transaction.state.person(ship.captain)
    if not captain or not user.sees(captain):
        raise Refused("no_captain")
    require_owner(user, captain)
    ship = mustered(transaction.state, ship)
    crew = muster(ship, rules)
    throw = roll_trait(transaction.dice, crew.sides, _WILD_DIE, f"crew {ship.key}") if crew.sides else None
    total = (
        throw.kept[0].total + transaction.rules.attack.unskilled * ("unskilled" in crew.faults)
        if throw
        else 0
    )
    if throw and not ship.crew_mad and (unnamed := crew_figure(transaction.state, ship)):
        total += total_of(of_the_mind(unnamed.sheet, rules.skill, transaction.rules))
    modifiers = named(crew_roll=crew_bonus(throw, total, rules) if throw else 0, poor_crew=crew.penalty)
    roll = trait_rolls.rolled(transaction, captain, rules.skill, modifiers)
    transaction.issue(extended(roll, Sailing, ship=ship, muster=crew, crew_throw=throw, crew_total=total))
