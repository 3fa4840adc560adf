"""Rulings on ships and sailing."""

from savage_rules.campaign.books import Ship
from savage_rules.campaign.crews import crew_bonus, muster
from savage_rules.dice import roll_trait
from savage_rules.modifiers import named
from savage_rules.record import extended, replace
from savage_rules.referee import trait_rolls
from savage_rules.referee.audience import User, audience_for
from savage_rules.referee.campaign.characters import in_person
from savage_rules.referee.campaign_commands import FitShip, Sail
from savage_rules.referee.desk import Desk, Refused, require_owner, require_range
from savage_rules.referee.rulings import Sailing, ShipChange

MOST_ABOARD = 10_000
_WILD_DIE = 6


def fit(desk: Desk, command: FitShip) -> None:
    books, rules, name = desk.ledger.campaign, desk.rules.crews, command.name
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
    kept = None if "captain" in command.cleared else desk.state.person(ship.captain)
    captain = in_person(desk, command.captain) if command.captain else kept
    if captain or "captain" in command.cleared:
        ship = replace(
            ship, captain=captain.person if captain else "", captain_name=captain.name if captain else ""
        )
    audience = audience_for(captain) if captain else None
    desk.issue(ShipChange(ship=ship, muster=muster(ship, rules), lost=command.lost, audience=audience))


def sail(desk: Desk, user: User, command: Sail) -> None:
    books, rules = desk.ledger.campaign, desk.rules.crews
    ship = books.ship if command.ship is None else books.ships.get(command.ship)
    if not ship:
        raise Refused("no_ship")
    captain = desk.state.person(ship.captain)
    if not captain or not user.sees(captain):
        raise Refused("no_captain")
    require_owner(user, captain)
    crew = muster(ship, rules)
    throw = roll_trait(desk.dice, crew.sides, _WILD_DIE, f"crew {ship.key}") if crew.sides else None
    total = throw.kept[0].total + desk.rules.attack.unskilled * ("unskilled" in crew.faults) if throw else 0
    modifiers = named(crew_roll=crew_bonus(throw, total, rules) if throw else 0, poor_crew=crew.penalty)
    roll = trait_rolls.rolled(desk, captain, rules.skill, modifiers)
    desk.issue(extended(roll, Sailing, ship=ship, muster=crew, crew_throw=throw, crew_total=total))
