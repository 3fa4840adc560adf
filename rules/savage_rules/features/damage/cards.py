"""The card of a hit's damage."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from savage_rules.engine.card import (
    Badge,
    Block,
    Blocks,
    Buttons,
    Card,
    Inline,
    ShownDie,
    Span,
    Text,
    Verdict,
)
from savage_rules.engine.card_parts import (
    adjust,
    bold,
    button,
    head,
    labelled,
    overrides,
    owners,
    reveal_button,
    small,
    tools,
    undo_button,
    undone_note,
)
from savage_rules.engine.ruling import Attempt
from savage_rules.engine.showing import Showing
from savage_rules.engine.state import State
from savage_rules.engine.view import UNKNOWN, View, signed
from savage_rules.features.attacks.cards import veiled_overrides
from savage_rules.features.bennies import has_bennies, has_benny_button
from savage_rules.features.damage.applying import can_apply, can_soak, dealt_elsewhere, soak_was_ignored
from savage_rules.features.damage.rulings import Damage
from savage_rules.features.trait_rolls.cards import benny_button, modifier_lines, rolls_for, within
from savage_rules.house_rules import HouseRules
from savage_rules.language import words
from savage_rules.record import replace

_ADJUSTED = ("wounds", "other", "toughness", "ap", "total")


class Choices(NamedTuple):
    """What can still be done about a hit."""

    apply: bool
    soak: bool
    reroll: bool


def _unveiled(damage: Damage, state: State) -> Damage:
    """Give the ruling with the Toughness that a players' card may have had taken out."""
    return cast(Damage, state.ledger.rulings[damage.id])


def _choices(damage: Damage, state: State) -> Choices:
    damage = _unveiled(damage, state)
    writes = state.rules.damage.apply != "never" and not state.rules.referee.advice_only
    return Choices(
        apply=writes and can_apply(damage) and damage.on.id in state.board.figures,
        soak=can_soak(damage) and has_bennies(state, damage.on),
        reroll=has_benny_button(damage, state),
    )


def _dice(attempt: Attempt, damage: Damage, view: View, *, kept: bool) -> list[Inline]:
    die = attempt.raise_die
    raised = ShownDie(die, view.word(words.RESULTS, "raise"), kept and damage.raised) if die else None
    return [*(ShownDie(die, "", kept) for die in attempt.throw.dice), raised]


def _result(damage: Damage, view: View) -> Badge:
    _ = view.translate
    if damage.wounds:
        return Badge("outcome", "critical_failure", _("Wounds: {number}", number=damage.wounds))
    if damage.shaken:
        return Badge("outcome", "raise", view.field("shaken").capitalize())
    return Badge(
        "outcome",
        "success" if damage.dealt else "",
        _("Soaked") if damage.dealt and damage.soak else _("No effect"),
    )


def _working(damage: Damage, view: View) -> Iterator[Block]:
    _ = view.translate
    versus = _("vs Toughness {toughness}", toughness=view.number(damage.toughness))
    yield Verdict(_result(damage, view), [bold(view.number(damage.total)), versus])
    yield Text(_dice(damage.tries[damage.kept_try], damage, view, kept=True), "dice")
    for index, other in enumerate(damage.tries):
        if index != damage.kept_try:
            yield Text([small(_("Other try:")), _dice(other, damage, view, kept=False)], "dice")
    yield from modifier_lines(damage.modifiers, view)
    if damage.ap:
        armor, toughness = view.number(damage.armor), view.number(damage.sheet_toughness)
        note = _("against armour {armor}, of Toughness {toughness}", armor=armor, toughness=toughness)
        yield labelled(view.field("ap"), str(damage.ap), note)
    if damage.was_shaken and damage.dealt:
        yield Text(_("Already Shaken."), "detail")
    if damage.soak is not None and damage.hit:
        note = _("of wounds: {number}", number=damage.dealt)
        yield labelled(view.word(words.PURPOSES, "soak"), signed(-min(damage.soak, damage.dealt)), note)
    yield from overrides(damage, view)


def _how_applied(damage: Damage, view: View) -> Text | None:
    _, damage = view.translate, _unveiled(damage, view.state)
    if damage.applied:
        is_out = any(write.what == "incapacitated" for write in damage.written)
        taken_out: Inline = [":", bold(view.word(words.REASONS, "incapacitated"))] if is_out else None
        return Text([_("Applied"), taken_out], "state")
    if soak_was_ignored(damage):
        return Text(_("The game system applied this without the Soak. Correct the sheet by hand."), "problem")
    if damage.total_elsewhere in (None, damage.total):
        return Text(_("Applied by the game system"), "state") if damage.applied_elsewhere else None
    differs = _(
        "The game system applied {applied}, but the damage is {total}.",
        applied=damage.total_elsewhere,
        total=damage.total,
    )
    wounds, left_shaken = dealt_elsewhere(damage)
    if can_apply(damage):
        return Text(differs, "problem")
    if wounds > damage.dealt or (left_shaken and not damage.shaken and not damage.dealt):
        return Text([differs, _("That was too much. Correct the sheet by hand.")], "problem")
    return Text([differs, _("That makes no difference to the sheet.")], "state")


def _buttons(damage: Damage, view: View) -> Iterator[Block]:
    _, choices = view.translate, _choices(damage, view.state)
    raise_die = (
        button(_("Roll the raise die"), "damage", damage, primary=True) if damage.lacks_raise_die else None
    )
    yield Buttons([raise_die, benny_button(damage, view)], owners(damage.by))
    apply = button(
        _("Apply the rest") if damage.applied_elsewhere else _("Apply"), "apply", damage, primary=True
    )
    soak = button(_("Benny: Soak"), "soak", damage)
    yield Buttons([apply if choices.apply else None, soak if choices.soak else None], owners(damage.on))
    is_unapplied_next = damage.applied and not damage.overrides
    undo = button(_("Unapply"), "undo", damage, "apply") if is_unapplied_next else undo_button(damage, view)
    yield tools(adjust(damage, view, _ADJUSTED), undo, reveal_button(damage, view))


def card(damage: Damage, view: View) -> Card:
    _ = view.translate
    weapon = view.name(damage.power) if damage.power else damage.weapon or _("Bare hands")
    blocks: list[Block | None] = [
        head(damage, view, [_("Damage"), "→", damage.on]),
        Text([Span("plain", damage.by), "·", weapon], "about"),
        *_working(damage, view),
        None if damage.cause else Text(_("No hit on this target is on record."), "detail"),
        *(within(soak, view, live=damage.stands) for soak in rolls_for(damage, view.state)),
    ]
    if damage.stands:
        blocks += [_how_applied(damage, view), *_buttons(damage, view)]
    else:
        blocks.append(undone_note(view) if damage.undone else Text(_("The attack no longer hits."), "state"))
    return Card("damage", blocks, damage.undone)


def why(damage: Damage, view: View) -> Blocks:
    _ = view.translate
    rule = _(
        "Reaching Toughness {toughness} is Shaken, and each 4 above it a wound.",
        toughness=view.number(damage.toughness),
    )
    again = (
        _("The target was already Shaken, so reaching it is at least one wound.") if damage.was_shaken else ""
    )
    soaks = (within(soak, view, live=False) for soak in rolls_for(damage, view.state))
    return [*_working(damage, view), Text([rule, again]), *soaks]


def _for_players(damage: Damage, rules: HouseRules) -> Damage:
    if damage.on.is_hero or not rules.cards.hide_foe_numbers:
        return damage
    return replace(
        damage, overrides=veiled_overrides(damage), toughness=UNKNOWN, sheet_toughness=UNKNOWN, armor=UNKNOWN
    )


SHOWING: Showing[Damage] = Showing(
    dice=lambda damage: [
        (*one.throw.dice, *filter(None, [one.raise_die]))
        for one in damage.tries
        if one.by_referee and one.throw.dice
    ],
    live=_choices,
    wants_answer=lambda damage, earlier: (
        earlier is not None
        and (
            (can_apply(damage) and damage.wounds > earlier.wounds)
            or soak_was_ignored(damage) > soak_was_ignored(earlier)
        )
    ),
    for_players=_for_players,
)
