"""Rulings on days in the Glow, voyages and rest."""

from savage_rules.campaign import glow
from savage_rules.campaign.books import Campaign
from savage_rules.combat.load import overload
from savage_rules.combat.traits import attribute_of
from savage_rules.engine.audience import User, audience_for
from savage_rules.engine.transaction import Refused, Transaction, require_range
from savage_rules.features.campaign.characters import in_person, party_of, person_or_crew
from savage_rules.features.campaign.commands import Expose, MakeVoyage, TakeRest
from savage_rules.features.campaign.crew import crew_figure, figure_or_crew
from savage_rules.features.campaign.passage import require_few, under_captains_roll
from savage_rules.features.campaign.posting import mind_after
from savage_rules.features.campaign.rulings import Exposure, MadnessRoll, Rest, Voyage
from savage_rules.features.trait_rolls import trait_rolls
from savage_rules.features.trait_rolls.rulings import TraitRoll
from savage_rules.features.trait_rolls.verdict import R, judged, successes
from savage_rules.figure import Figure, SceneId
from savage_rules.modifiers import Modifiers, by_key, named, without
from savage_rules.record import extended, replace

LONGEST_SPAN = 1000


def expose(transaction: Transaction, _user: User, command: Expose) -> None:
    require_range(command.hours, 0, LONGEST_SPAN)
    figures = (
        [person_or_crew(transaction, command.figure)]
        if command.figure
        else _party(transaction, command.scene)
    )
    rolling = [figure for figure in figures if command.hours and not _is_lost(transaction, figure)]
    modifiers = named(exposure=glow.exposure_modifier(command.hours, transaction.rules.glow))
    if command.figure and rolling:
        transaction.issue(replace(_rolled(transaction, rolling[0], "day", modifiers), hours=command.hours))
        return
    require_few(len(rolling))
    audience = audience_for(*figures) if command.figure else None
    lost = tuple(f.who for f in figures if _is_lost(transaction, f) and (audience or not f.hidden))
    day = transaction.issue(Exposure(hours=command.hours, lost=lost, audience=audience))
    for figure in rolling:
        trait_rolls.issue_within(
            transaction, replace(_rolled(transaction, figure, "day", modifiers), hours=command.hours), day
        )


def voyage(transaction: Transaction, _user: User, command: MakeVoyage) -> None:
    require_range(command.days, 1, LONGEST_SPAN)
    rules, sailed = transaction.rules, transaction.ledger.campaign.sailed
    trip = Voyage(days=command.days, planned=command.days, sailed=0, periods=0, next_roll=0, party=())
    trip = under_captains_roll(transaction, trip) if command.sailed else trip
    periods = glow.rolls_due(sailed, trip.days, rules.glow)
    party = _party(transaction, command.scene, needed=periods > 0)
    require_few(periods * (len(party) + 1))
    entertainer = in_person(transaction, command.entertainer) if command.entertainer else None
    if entertainer and entertainer.hidden:
        raise Refused("is_hidden", name=entertainer.name)
    if entertainer and (_is_lost(transaction, entertainer) or "dead" in entertainer.statuses):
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
    """Also for one whom a Benny has saved from the last level, and who so owes the voyage's later rolls."""
    made = [
        r for r in transaction.ledger.rulings.values() if isinstance(r, MadnessRoll) and r.cause == trip.id
    ]
    for period in range(1, trip.periods + 1):
        rolled = {roll.by.id: roll for roll in made if roll.period == period}
        owing = (figure_or_crew(transaction.state, who.id) for who in trip.party if who.id not in rolled)
        due = [figure for figure in owing if figure and not _is_lost(transaction, figure)]
        show = next((roll.cheered_by for roll in rolled.values()), None) or (
            _entertain(transaction, trip) if due else None
        )
        for roll in rolled.values():
            transaction.revise(replace(roll, cheered_by=show))
        for figure in due:
            roll = _rolled(transaction, figure, "voyage", _cheer(transaction, show, figure.id))
            trait_rolls.issue_within(transaction, replace(roll, period=period, cheered_by=show), trip)


def rest(transaction: Transaction, _user: User, command: TakeRest) -> None:
    require_range(command.days, 1, LONGEST_SPAN)
    party = tuple(figure.who for figure in _party(transaction, command.scene, needed=False))
    transaction.issue(Rest(days=command.days, needed=transaction.rules.glow.rest_days, party=party))


def roll_for_rest(transaction: Transaction) -> None:
    """Also for one whom a later change to the voyage has given a level to shed."""
    rests = [
        one
        for one in transaction.ledger.standing(Rest)
        if one.days >= one.needed and transaction.ledger.campaign.rested
    ]
    for last in rests[-1:]:
        rolled = {
            r.by.id
            for r in transaction.ledger.rulings.values()
            if isinstance(r, MadnessRoll) and r.cause == last.id
        }
        owing = (figure_or_crew(transaction.state, who.id) for who in last.party if who.id not in rolled)
        for figure in filter(None, owing):
            if transaction.ledger.campaign.mind(figure.person).from_voyage and not _is_lost(
                transaction, figure
            ):
                trait_rolls.issue_within(transaction, _rolled(transaction, figure, "rest", ()), last)


def settled(roll: MadnessRoll, books: Campaign) -> MadnessRoll:
    """Its result, from the level that the books had just before it."""
    roll = replace(
        roll,
        before=books.mind(roll.person).madness,
        gained=glow.levels_gained(roll.occasion, successes(roll)),
    )
    return replace(roll, level=mind_after(books, roll).madness)


def reweighed(transaction: Transaction, roll: R, books: Campaign) -> R:
    """The same dice, after the entertainer's roll or an earlier one of the same voyage has changed."""
    figure, weighed = figure_or_crew(transaction.state, roll.by.id), roll.weighed
    if isinstance(roll, MadnessRoll):
        weighed = (*without(weighed, ["entertainer"]), *_cheer(transaction, roll.cheered_by, roll.by.id))
    if figure:
        level, attribute = books.mind(figure.person).madness, attribute_of(figure.sheet, roll.trait)
        penalty = glow.madness_penalty(level, roll.trait, attribute, transaction.rules.glow)
        weighed = (*named(madness=penalty), *without(weighed, ["madness"]))
    return roll if by_key(weighed) == by_key(roll.weighed) else judged(replace(roll, weighed=weighed))


def _party(transaction: Transaction, scene: SceneId | None, *, needed: bool = True) -> list[Figure]:
    """List the party, and after it the crew of the ship in use, if that rolls too."""
    party = party_of(transaction.state, scene)
    if needed and not party:
        raise Refused("no_party")
    return [*party, *filter(None, [crew_figure(transaction.state, transaction.ledger.campaign.ship)])]


def _is_lost(transaction: Transaction, figure: Figure) -> bool:
    return transaction.ledger.campaign.mind(figure.person).madness >= len(transaction.rules.glow.levels)


def _rolled(
    transaction: Transaction, figure: Figure, occasion: glow.Occasion, modifiers: Modifiers
) -> MadnessRoll:
    roll = extended(
        trait_rolls.rolled(transaction, figure, transaction.rules.glow.trait, modifiers),
        MadnessRoll,
        person=figure.person,
        occasion=occasion,
        last_level=len(transaction.rules.glow.levels),
        before=figure.sheet.madness,
    )
    return settled(roll, transaction.ledger.campaign)


def _entertain(transaction: Transaction, trip: Voyage) -> str | None:
    figure = transaction.state.figure(trip.entertainer.id) if trip.entertainer else None
    if not figure or _is_lost(transaction, figure):
        return None
    roll = trait_rolls.rolled(transaction, figure, transaction.rules.glow.entertainer_skill)
    return trait_rolls.issue_within(transaction, replace(roll, purpose="entertain"), trip).id


def _cheer(transaction: Transaction, show_id: str | None, figure_id: str) -> Modifiers:
    show = transaction.ledger.rulings.get(show_id or "")
    if not isinstance(show, TraitRoll) or show.undone:
        return ()
    return named(
        entertainer=glow.entertainment(successes(show), transaction.rules.glow, own=show.by.id == figure_id)
    )
