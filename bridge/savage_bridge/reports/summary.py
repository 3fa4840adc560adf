"""A ruling in a line, and how two versions of one differ."""

from savage_rules.campaign.crews import name_of
from savage_rules.engine.kind import subject_of
from savage_rules.engine.registry import KINDS
from savage_rules.engine.ruling import Ruling
from savage_rules.engine.summary import stated
from savage_rules.figure import Who
from savage_rules.language.translation import translate


def is_worth_showing(ruling: Ruling) -> bool:
    """Tell whether a ruling has a line in the log."""
    return KINDS[ruling.kind].is_logged(ruling)


def headline(ruling: Ruling, language: str) -> str:
    subject, target = subject_of(ruling), getattr(ruling, "on", None)
    names = " → ".join(name_of(who, language) for who in (subject, target) if isinstance(who, Who))
    kind = translate(language, KINDS[ruling.kind].title)
    return f"{names}: {kind}" if names else kind.capitalize()


def result(ruling: Ruling, language: str) -> str:
    """Say how a ruling came out, in its kind's own words or else by its facts."""
    summary = KINDS[ruling.kind].summary or stated
    return " · ".join(filter(None, summary(ruling, language)))
