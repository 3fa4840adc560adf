"""The declaration of madness."""

from collections.abc import Iterator
from functools import partial

from savage_rules.campaign.books import Campaign
from savage_rules.campaign.settings import GlowRules
from savage_rules.engine.events import CharactersSeen
from savage_rules.engine.feature import Feature, On
from savage_rules.engine.kind import Replaying, own_fields
from savage_rules.engine.overriding import Numbers, Overriding
from savage_rules.engine.settings import Settings
from savage_rules.engine.transaction import Transaction
from savage_rules.engine.undoing import Undoing
from savage_rules.engine.view import View
from savage_rules.features.bennies import REROLLED
from savage_rules.features.campaign.madness.cards import madness_card, why_madness
from savage_rules.features.campaign.madness.icons import restore_icon, show_changed_minds
from savage_rules.features.campaign.madness.rolls import with_current_modifiers, with_level_reached
from savage_rules.features.campaign.madness.rulings import MadnessRoll
from savage_rules.features.campaign.shared.entries import EntryKind, id_or_crew
from savage_rules.features.trait_rolls.cards import SHOWING_A_ROLL
from savage_rules.features.trait_rolls.parts import (
    ROLL_FACTS,
    bennies_spent,
    overriding_of_roll,
    roll_as_action,
    roll_values,
)
from savage_rules.features.trait_rolls.summary import roll_summary
from savage_rules.figure import Figure
from savage_rules.language import words
from savage_rules.language.translation import N_, translate
from savage_rules.record import replace


def _posted(books: Campaign, roll: MadnessRoll) -> Campaign:
    """Enter the level that the roll stored. An older journal may hold the GM's level only as an override."""
    level = int(roll.overridden.get("level", roll.level))
    mind = books.mind(roll.person).at_level(level, of_the_voyage=roll.occasion != "day")
    return books.with_mind(roll.person, mind)


def _settled(transaction: Transaction, roll: MadnessRoll, books: Campaign, is_changed: bool) -> MadnessRoll:
    """Bring a roll into line with the books. Outside a changed voyage it keeps its outcome."""
    if is_changed and roll.occasion == "voyage":
        roll = with_current_modifiers(transaction, roll, books)
    return with_level_reached(roll, books)


def _summary(roll: MadnessRoll, language: str) -> list[str]:
    _ = partial(translate, language)
    return [*roll_summary(roll, language), _("Level of madness") + f" {roll.level}"]


def _on_characters_seen(transaction: Transaction, event: CharactersSeen) -> None:
    for figure in () if event.echo else event.figures:
        restore_icon(transaction, figure)


def _on_figure_changed(transaction: Transaction, before: Figure, after: Figure, echo: bool) -> None:
    if before.statuses != after.statuses and not echo:
        restore_icon(transaction, after)


_OF_A_ROLL: Overriding[MadnessRoll] = overriding_of_roll(
    lambda roll: roll_values(roll) | {"level": roll.level}
)

_OF_MADNESS = replace(
    _OF_A_ROLL,
    allowed=lambda roll, field, state: (
        Numbers(high=roll.last_level) if field == "level" else _OF_A_ROLL.allowed(roll, field, state)
    ),
)


def _glow_in_words(own: GlowRules, view: View) -> Iterator[str]:
    _ = view.translate
    yield _(
        "Roll {trait} after a day of exposure, and every {days} days of a voyage. A failure adds a level.",
        trait=view.trait(own.trait),
        days=own.voyage_days,
    )
    if own.crew_rolls:
        yield _("The ship’s unnamed crew rolls too, as a group.")


FEATURE = Feature(
    settings=(
        Settings(
            key="glow", title=N_("Madness"), model=GlowRules, in_words=_glow_in_words, between_fights=True
        ),
    ),
    rulings=(
        EntryKind(
            record=MadnessRoll,
            card=madness_card,
            why=why_madness,
            showing=SHOWING_A_ROLL,
            title=N_("madness"),
            parties=lambda r: (r.by,),
            facts={
                "figure": lambda r: id_or_crew(r.by.id),
                **own_fields("level", "occasion"),
                **ROLL_FACTS,
            },
            action=roll_as_action,
            posted=_posted,
            settled=_settled,
            about=lambda r, language: [translate(language, words.RESULTS[r.outcome])],
            summary=_summary,
            writes=bennies_spent,
            overriding=_OF_MADNESS,
            undoing=Undoing(acts=REROLLED),
            replaying=Replaying(rests_on_dice=lambda _r: True),
        ),
    ),
    refusals={
        "no_party": N_("Nobody is on the heroes’ side. Name the party with /sb party."),
        "no_crew": N_("The ship in use has no unnamed crew."),
        "too_many_rolls": N_("That takes {value} rolls, and one card holds {high}. Do it in parts."),
    },
    fields={"level": N_("Level")},
    events=(On(event=CharactersSeen, do=_on_characters_seen),),
    on_figure_changed=_on_figure_changed,
    after_event=lambda transaction, _event: show_changed_minds(transaction, transaction.before),
)
