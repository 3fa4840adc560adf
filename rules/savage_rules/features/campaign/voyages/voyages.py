"""Making a voyage, and the rolls that fall due on it."""

from savage_rules.campaign import glow
from savage_rules.combat.load import overload
from savage_rules.engine.audience import User
from savage_rules.engine.transaction import Refused, Transaction, require_range
from savage_rules.features.campaign.madness.rolls import (
    LONGEST_SPAN,
    entertainers_bonus,
    is_past_rolling,
    party_and_crew,
    require_few_rolls,
    roll_against_madness,
)
from savage_rules.features.campaign.madness.rulings import MadnessRoll
from savage_rules.features.campaign.shared.people import figure_or_crew, in_person
from savage_rules.features.campaign.voyages.commands import MakeVoyage
from savage_rules.features.campaign.voyages.length import under_captains_roll
from savage_rules.features.campaign.voyages.rulings import Voyage
from savage_rules.features.trait_rolls import trait_rolls
from savage_rules.record import replace


def make_voyage(transaction: Transaction, _user: User, command: MakeVoyage) -> None:
    require_range(command.days, 1, LONGEST_SPAN)
    rules, sailed = transaction.rules, transaction.ledger.campaign.sailed
    trip = Voyage(days=command.days, planned=command.days, sailed=0, periods=0, next_roll=0, party=())
    trip = under_captains_roll(transaction, trip) if command.sailed else trip
    periods = glow.rolls_due(sailed, trip.days, rules.glow)
    party = party_and_crew(transaction, command.scene, needed=periods > 0)
    require_few_rolls(periods * (len(party) + 1))
    entertainer = in_person(transaction, command.entertainer) if command.entertainer else None
    if entertainer and entertainer.hidden:
        raise Refused("is_hidden", name=entertainer.name)
    if entertainer and (is_past_rolling(transaction, entertainer) or "dead" in entertainer.statuses):
        raise Refused("cannot_entertain", name=entertainer.name)
    laden = (f.who for f in party if not f.hidden and overload(f.sheet, rules) >= rules.load.journey_limits)
    trip = replace(
        trip,
        sailed=sailed + trip.days,
        periods=periods,
        next_roll=glow.days_to_roll(sailed + trip.days, rules.glow),
        party=tuple(figure.who for figure in party),
        entertainer=entertainer.who if entertainer else None,
        overloaded=tuple(laden),
    )
    roll_what_is_due(transaction, transaction.issue(trip))


def roll_what_is_due(transaction: Transaction, trip: Voyage) -> None:
    """Make each of a voyage's rolls that has not been made.

    One whom a Benny has saved from the last level owes the voyage's later rolls.
    """
    made = [
        r for r in transaction.ledger.rulings.values() if isinstance(r, MadnessRoll) and r.cause == trip.id
    ]
    for period in range(1, trip.periods + 1):
        rolled = {roll.by.id: roll for roll in made if roll.period == period}
        owing = (figure_or_crew(transaction.state, who.id) for who in trip.party if who.id not in rolled)
        due = [figure for figure in owing if figure and not is_past_rolling(transaction, figure)]
        show = next((roll.cheered_by for roll in rolled.values()), None) or (
            _entertain(transaction, trip) if due else None
        )
        for roll in rolled.values():
            transaction.revise(replace(roll, cheered_by=show))
        for figure in due:
            roll = roll_against_madness(
                transaction, figure, "voyage", entertainers_bonus(transaction, show, figure.id)
            )
            trait_rolls.issue_within(transaction, replace(roll, period=period, cheered_by=show), trip)


def _entertain(transaction: Transaction, trip: Voyage) -> str | None:
    """Make the entertainer's roll and give its id, or None if nobody can entertain."""
    figure = transaction.state.figure(trip.entertainer.id) if trip.entertainer else None
    if not figure or is_past_rolling(transaction, figure):
        return None
    roll = trait_rolls.rolled(transaction, figure, transaction.rules.glow.entertainer_skill)
    return trait_rolls.issue_within(transaction, replace(roll, purpose="entertain"), trip).id
