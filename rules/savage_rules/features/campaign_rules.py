"""The sections of the house rules that apply between fights, in plain words."""

from collections.abc import Iterator

from savage_rules.campaign.settings import CrewRules, GlowRules, TradeRules, TrappingRules
from savage_rules.engine.feature import Feature
from savage_rules.engine.settings import Settings
from savage_rules.engine.view import View
from savage_rules.language.translation import N_


def _trappings_in_words(_own: TrappingRules, view: View) -> Iterator[str]:
    _ = view.translate
    yield _("A trapping is chosen for good, and fixes the cost, damage and AP.")


def _glow_in_words(own: GlowRules, view: View) -> Iterator[str]:
    _ = view.translate
    yield _(
        "Roll {trait} after a day of exposure, and every {days} days of a voyage. A failure adds a level.",
        trait=view.trait(own.trait),
        days=own.voyage_days,
    )
    if own.crew_rolls:
        yield _("The ship’s unnamed crew rolls too, as a group.")


def _crews_in_words(own: CrewRules, view: View) -> Iterator[str]:
    _ = view.translate
    yield _("The crew’s group roll helps or hinders the captain’s {skill}.", skill=view.trait(own.skill))
    factors = " / ".join(map(view.amount, own.voyage_factors))
    yield _(
        "The captain’s roll can multiply a voyage’s days: {factors}, from worst to best.", factors=factors
    )


def _trade_in_words(own: TradeRules, view: View) -> Iterator[str]:
    _ = view.translate
    yield _("The hold sells on one roll of {skill}, by the island’s market.", skill=view.trait(own.skill))


FEATURE = Feature(
    settings=(
        Settings(
            key="trappings",
            title=N_("Trappings"),
            model=TrappingRules,
            in_words=_trappings_in_words,
            between_fights=True,
        ),
        Settings(
            key="glow", title=N_("Madness"), model=GlowRules, in_words=_glow_in_words, between_fights=True
        ),
        Settings(
            key="crews", title=N_("Crew"), model=CrewRules, in_words=_crews_in_words, between_fights=True
        ),
        Settings(
            key="trade", title=N_("Trade"), model=TradeRules, in_words=_trade_in_words, between_fights=True
        ),
    )
)
