"""How long a voyage takes, and what follows when that changes after it was made."""

from savage_rules.campaign import glow
from savage_rules.campaign.crews import voyage_factor, voyage_length
from savage_rules.engine.transaction import Refused, Transaction, require_rule
from savage_rules.features.campaign.madness.rolls import require_few_rolls
from savage_rules.features.campaign.madness.rulings import MadnessRoll
from savage_rules.features.campaign.rest import Rest
from savage_rules.features.campaign.shared.entries import books_after
from savage_rules.features.campaign.ships.rulings import Sailing
from savage_rules.features.campaign.voyages.rulings import Voyage
from savage_rules.record import replace


def under_captains_roll(transaction: Transaction, trip: Voyage) -> Voyage:
    """Give a new voyage the latest roll for the ship in use. One roll serves for one voyage."""
    require_rule(transaction.rules.crews.enabled, "crews.enabled")
    ship = transaction.ledger.campaign.ship
    if not ship:
        raise Refused("no_ship")
    rolls = [roll for roll in transaction.ledger.standing(Sailing) if roll.ship.key == ship.key]
    if not rolls:
        raise Refused("not_sailed")
    if used := transaction.ledger.following(rolls[-1].id, Voyage):
        raise Refused("roll_used", number=used[0].number)
    return _with_length(
        transaction, replace(trip, cause=rolls[-1].id, factors=transaction.rules.crews.voyage_factors)
    )


def follow_length(transaction: Transaction, trip: Voyage) -> None:
    """Bring a voyage into line with its captain's roll and its overrides, as they now stand."""
    now = _with_length(transaction, trip)
    if now.days != trip.days:
        rules, before = transaction.rules.glow, books_after(transaction.ledger, trip).sailed - trip.days
        now = replace(
            now,
            sailed=before + now.days,
            periods=glow.rolls_due(before, now.days, rules),
            next_roll=glow.days_to_roll(before + now.days, rules),
        )
        require_few_rolls(now.periods * (len(now.party) + 1))
        _require_later_rolls_stand(transaction, trip, now)
        now = _with_rolls_it_needs(transaction, now)
    if replace(now, planned=trip.planned) != trip:
        transaction.revise(now)


def _with_length(transaction: Transaction, trip: Voyage) -> Voyage:
    roll = transaction.ledger.rulings.get(trip.cause or "")
    if isinstance(roll, Sailing):
        trip = replace(trip, captains_outcome=roll.outcome, factor=voyage_factor(roll.outcome, trip.factors))
    planned = trip.planned or trip.days
    days = int(trip.overridden.get("days", voyage_length(planned, trip.factor)))
    return replace(trip, planned=planned, days=days)


def _require_later_rolls_stand(transaction: Transaction, was: Voyage, now: Voyage) -> None:
    """Refuse to add or remove rolls behind a later voyage or rest, as the books keep their order."""
    standing = [
        one
        for one in transaction.ledger.rulings.values()
        if isinstance(one, Voyage | Rest) and not one.undone
    ]
    later = standing[standing.index(was) + 1 :]
    if later and now.periods != was.periods:
        raise Refused("rolls_depend", number=later[-1].number)
    sailed, shift = now.sailed, now.days - was.days
    for one in later:
        if isinstance(one, Voyage):
            due = {
                glow.rolls_due(start, one.days, transaction.rules.glow) for start in (sailed, sailed - shift)
            }
            if len(due) > 1:
                raise Refused("rolls_depend", number=one.number)
            sailed += one.days
        elif one.days >= one.needed:
            return


def _with_rolls_it_needs(transaction: Transaction, trip: Voyage) -> Voyage:
    """Withdraw the rolls past its end, and restore those that it reaches again, with their own dice."""
    rulings = transaction.ledger.rulings
    past_the_end = {
        key
        for roll in rulings.values()
        if isinstance(roll, MadnessRoll) and roll.cause == trip.id and roll.period > trip.periods
        for key in (roll.id, roll.cheered_by)
    }
    withdrawn = []
    for ruling in rulings.values():
        if ruling.id in past_the_end and (ruling.id in trip.withdrawn or not ruling.undone):
            withdrawn.append(transaction.revise(replace(ruling, undone=True)).id)
        elif ruling.id in trip.withdrawn:
            transaction.revise(replace(ruling, undone=False))
    return replace(trip, withdrawn=tuple(withdrawn))
