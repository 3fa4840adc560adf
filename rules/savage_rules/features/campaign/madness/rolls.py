"""Making a roll against madness, and working out the level that it leads to."""

from savage_rules.campaign import glow
from savage_rules.campaign.books import Campaign
from savage_rules.combat.traits import attribute_of
from savage_rules.engine.ledger import KEPT_RULINGS
from savage_rules.engine.transaction import Refused, Transaction
from savage_rules.features.campaign.madness.rulings import MadnessRoll
from savage_rules.features.campaign.shared.people import crew_figure, figure_or_crew, party_of
from savage_rules.features.trait_rolls import trait_rolls
from savage_rules.features.trait_rolls.rulings import TraitRoll
from savage_rules.features.trait_rolls.verdict import R, judged, successes
from savage_rules.figure import Figure, SceneId
from savage_rules.modifiers import Modifiers, by_key, named, without
from savage_rules.record import extended, replace

LONGEST_SPAN = 1000

"""The most hours or days that one command may cover."""

# A card's rolls must all stay within reach of `set` and `undo`.
_MOST_ROLLS = KEPT_RULINGS // 4


def require_few_rolls(rolls: int) -> None:
    """Refuse a command that would put too many rolls on one card."""
    if rolls > _MOST_ROLLS:
        raise Refused("too_many_rolls", value=str(rolls), high=str(_MOST_ROLLS))


def party_and_crew(transaction: Transaction, scene: SceneId | None, *, needed: bool = True) -> list[Figure]:
    """List the party, and after it the crew of the ship in use, if that rolls too."""
    party = party_of(transaction.state, scene)
    if needed and not party:
        raise Refused("no_party")
    return [*party, *filter(None, [crew_figure(transaction.state, transaction.ledger.campaign.ship)])]


def is_past_rolling(transaction: Transaction, figure: Figure) -> bool:
    """Tell whether a figure is at the last level of madness, and so rolls no more."""
    return transaction.ledger.campaign.mind(figure.person).madness >= len(transaction.rules.glow.levels)


def roll_against_madness(
    transaction: Transaction, figure: Figure, occasion: glow.Occasion, modifiers: Modifiers
) -> MadnessRoll:
    """Make a figure's madness roll, without issuing it."""
    roll = extended(
        trait_rolls.rolled(transaction, figure, transaction.rules.glow.trait, modifiers),
        MadnessRoll,
        person=figure.person,
        occasion=occasion,
        last_level=len(transaction.rules.glow.levels),
        before=figure.sheet.madness,
    )
    return with_level_reached(roll, transaction.ledger.campaign)


def with_level_reached(roll: MadnessRoll, books: Campaign) -> MadnessRoll:
    """Work out the level that a roll leads to, from the one that the books had just before it."""
    mind, gained = books.mind(roll.person), glow.levels_gained(roll.occasion, successes(roll))
    reached = glow.after_roll(mind, roll.occasion, gained, roll.last_level).madness
    return replace(roll, before=mind.madness, gained=gained, level=int(roll.overridden.get("level", reached)))


def with_current_modifiers(transaction: Transaction, roll: R, books: Campaign) -> R:
    """Judge the same dice again, after the entertainer's roll or an earlier one of the voyage has changed."""
    figure, weighed = figure_or_crew(transaction.state, roll.by.id), roll.weighed
    if isinstance(roll, MadnessRoll):
        weighed = (
            *without(weighed, ["entertainer"]),
            *entertainers_bonus(transaction, roll.cheered_by, roll.by.id),
        )
    if figure:
        level, attribute = books.mind(figure.person).madness, attribute_of(figure.sheet, roll.trait)
        penalty = glow.madness_penalty(level, roll.trait, attribute, transaction.rules.glow)
        weighed = (*named(madness=penalty), *without(weighed, ["madness"]))
    return roll if by_key(weighed) == by_key(roll.weighed) else judged(replace(roll, weighed=weighed))


def entertainers_bonus(transaction: Transaction, show_id: str | None, figure_id: str) -> Modifiers:
    """Give a listener's modifier from the entertainer's roll, as that now stands."""
    show = transaction.ledger.rulings.get(show_id or "")
    if not isinstance(show, TraitRoll) or show.undone:
        return ()
    return named(
        entertainer=glow.entertainment(successes(show), transaction.rules.glow, own=show.by.id == figure_id)
    )
