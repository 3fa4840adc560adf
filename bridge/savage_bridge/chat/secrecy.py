"""The one place where secrets are taken out of a ruling, on its way to a card."""

from savage_rules.combat.attack import Defence
from savage_rules.combat.gang_up import GangUp
from savage_rules.engine.audience import GM_ONLY, Audience
from savage_rules.engine.ruling import Ruling
from savage_rules.features.areas import Area
from savage_rules.features.attacks.attacks import Preview
from savage_rules.features.attacks.rulings import Attack
from savage_rules.features.damage.rulings import Damage
from savage_rules.features.free_attacks.rulings import FreeAttack
from savage_rules.features.movement.rulings import Move
from savage_rules.features.turns.rulings import Initiative, Phase
from savage_rules.figure import Reason, Who
from savage_rules.house_rules import HouseRules
from savage_rules.modifiers import total_of, without
from savage_rules.record import replace

UNKNOWN = -1000
"""Stands for a number that players may not see. Cards print it as a question mark."""
_VEILED = Defence(tn=UNKNOWN, parry=UNKNOWN)


def redacted(ruling: Ruling, audience: Audience | None, rules: HouseRules) -> Ruling:
    if audience == GM_ONLY:
        return ruling
    return _without_hidden(_without_numbers(ruling) if rules.cards.hide_foe_numbers else ruling)


def redacted_strike(
    strike: Preview, offer: FreeAttack, audience: Audience | None, rules: HouseRules
) -> Preview:
    """Odds would give away a foe's Parry, or its skill."""
    if audience == GM_ONLY or not rules.cards.hide_foe_numbers:
        return strike
    return replace(
        strike,
        tn=strike.tn if offer.on.is_hero else UNKNOWN,
        chance=None,
        weighing=replace(strike.weighing, defence=strike.weighing.defence if offer.on.is_hero else _VEILED),
    )


def _without_numbers(ruling: Ruling) -> Ruling:
    if not isinstance(ruling, Attack | Damage | FreeAttack) or ruling.on.is_hero:
        return ruling
    overrides = tuple(
        replace(o, old=UNKNOWN, new=UNKNOWN) if o.field in ("tn", "toughness") else o
        for o in ruling.overrides
    )
    if isinstance(ruling, Damage):
        return replace(ruling, overrides=overrides, toughness=UNKNOWN, sheet_toughness=UNKNOWN, armor=UNKNOWN)
    if isinstance(ruling, FreeAttack):
        return replace(ruling, overrides=overrides)
    return (
        ruling
        if ruling.defence.parry is None
        else replace(ruling, overrides=overrides, tn=UNKNOWN, defence=_VEILED)
    )


def _without_hidden(ruling: Ruling) -> Ruling:
    """The ruling as it would read had the hidden bystanders never been there."""
    if isinstance(ruling, Attack) and ruling.gang_up:
        seen = replace(ruling.gang_up, left_out=_seen(ruling.gang_up.left_out))
        has_hidden = any(reason.who.hidden for reason in ruling.gang_up.left_out)
        betrays = has_hidden and not _could_give(seen, total_of(ruling.replaced, "gang_up"), ruling.by)
        return replace(ruling, gang_up=seen, replaced=without(ruling.replaced, ["gang_up"] * betrays))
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


def _could_give(seen: GangUp, bonus: int, attacker: Who) -> bool:
    """Tell whether the visible figures could give a roll's Gang Up. The system counts hidden ones too."""
    for_it = sum(reason.who.side == attacker.side for reason in seen.left_out)
    against = len(seen.enemies) + len(seen.left_out) - for_it + seen.blocked
    return len(seen.allies) - against <= bonus <= len(seen.allies) + for_it


def _shown(figures: tuple[Who, ...]) -> tuple[Who, ...]:
    return tuple(who for who in figures if not who.hidden)


def _seen(reasons: tuple[Reason, ...]) -> tuple[Reason, ...]:
    """Nor is a figure named whom a wall may be keeping from the players' sight."""
    return tuple(reason for reason in reasons if not reason.who.hidden and not _lurks(reason))


def _lurks(reason: Reason) -> bool:
    return reason.why == "wall" and reason.who.side != "heroes"
