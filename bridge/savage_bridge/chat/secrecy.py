"""The one place where secrets are taken out of a ruling, on its way to a card."""

from dataclasses import replace

from savage_rules.figure import Reason, Who
from savage_rules.referee.audience import GM_ONLY, Audience
from savage_rules.referee.rulings import Area, Attack, Initiative, Kept, Move, Phase


def redacted(ruling: Kept, audience: Audience | None) -> Kept:
    """The ruling as it would read had the hidden bystanders never been there."""
    if audience == GM_ONLY:
        return ruling
    if isinstance(ruling, Attack) and ruling.gang_up:
        return replace(ruling, gang_up=replace(ruling.gang_up, left_out=_seen(ruling.gang_up.left_out)))
    if isinstance(ruling, Move) and ruling.walk:
        return replace(ruling, walk=replace(ruling.walk, spared=_seen(ruling.walk.spared), circled=()))
    if isinstance(ruling, Initiative):
        rolls = tuple(roll for roll in ruling.rolls if not roll.who.hidden)
        return replace(ruling, rolls=rolls, heroes=_shown(ruling.heroes), first=_shown(ruling.first))
    if isinstance(ruling, Phase):
        return replace(ruling, figures=_shown(ruling.figures))
    if isinstance(ruling, Area):
        return replace(
            ruling,
            covered=_shown(ruling.covered),
            caught=_shown(ruling.caught),
            sheltered=_seen(ruling.sheltered),
        )
    return ruling


def _shown(figures: tuple[Who, ...]) -> tuple[Who, ...]:
    return tuple(who for who in figures if not who.hidden)


def _seen(reasons: tuple[Reason, ...]) -> tuple[Reason, ...]:
    """Nor is a figure named whom a wall may be keeping from the players' sight."""
    return tuple(reason for reason in reasons if not reason.who.hidden and not _lurks(reason))


def _lurks(reason: Reason) -> bool:
    return reason.why == "wall" and reason.who.side != "heroes"
