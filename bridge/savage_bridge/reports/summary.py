"""A ruling in a line, and how two versions of one differ."""

from functools import partial

from savage_bridge.chat.render import signed, trait_name
from savage_bridge.reports.campaign_words import name_of, what_of
from savage_rules.engine.kind import subject_of
from savage_rules.engine.registry import KINDS
from savage_rules.engine.ruling import Ruling
from savage_rules.engine.summary import figures_in as figures_in, stated
from savage_rules.features.attacks.rulings import Attack
from savage_rules.features.campaign.rulings import CampaignEntry, Cast, Correction, MadnessRoll, Rest
from savage_rules.features.trait_rolls.rulings import Roll
from savage_rules.figure import Who
from savage_rules.language import words
from savage_rules.language.translation import name_in, translate

# A line of the log leaves these out, since its other words say them, or its card says them better.
_ONLY_IN_CHANGES = ("relic", "found", "figures", "next_roll", "sailed", "long_enough")


def is_worth_showing(ruling: Ruling) -> bool:
    """Tell whether a ruling has a line in the log."""
    return KINDS[ruling.kind].is_logged(ruling)


def headline(ruling: Ruling, language: str) -> str:
    subject, target = subject_of(ruling), getattr(ruling, "on", None)
    names = " → ".join(name_of(who, language) for who in (subject, target) if isinstance(who, Who))
    kind = translate(language, KINDS[ruling.kind].title)
    return f"{names}: {kind}" if names else kind.capitalize()


def result(ruling: Ruling, language: str) -> str:
    _ = partial(translate, language)
    if summary := KINDS[ruling.kind].summary:
        return " · ".join(filter(None, summary(ruling, language)))
    match ruling:
        case Roll():
            score = _("{total} vs {tn}", total=ruling.total, tn=ruling.tn) if ruling.results else ""
            level = f"{_('Level of madness')} {ruling.level}" if isinstance(ruling, MadnessRoll) else ""
            trait = (
                "" if isinstance(ruling, Attack) else ruling.trait_name or trait_name(language, ruling.trait)
            )
            parts = [trait, _(words.RESULTS[ruling.outcome]), score, level]
        case Cast():
            parts = [name_in(language, ruling.spell.names), *stated(ruling, language)]
        case Correction():
            parts = [
                _("Purse") if ruling.field == "purse" else _("Day"),
                signed(ruling.amount) if ruling.added else str(ruling.amount),
                ruling.reason,
            ]
        case Rest() if ruling.days < ruling.needed:
            parts = [
                *stated(ruling, language, _ONLY_IN_CHANGES),
                _("Too short to help. Days needed: {days}.", days=ruling.needed),
            ]
        case _ if isinstance(ruling, CampaignEntry):
            parts = [what_of(ruling, language), *stated(ruling, language, _ONLY_IN_CHANGES)]
        case _:
            parts = stated(ruling, language)
    return " · ".join(filter(None, parts))
