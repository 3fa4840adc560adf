"""The cards of madness rolls, days in the Glow, voyages and rest."""

from collections.abc import Iterable, Iterator

from savage_rules.campaign.crews import is_crew, name_of
from savage_rules.campaign.glow import Occasion, days_to_roll, rolls_due
from savage_rules.campaign.settings import Level
from savage_rules.engine.card import Block, Blocks, Card, Inline, Pair, Part, Span, Text
from savage_rules.engine.card_parts import bold, foot, labelled, overrides, plain_names, with_commas
from savage_rules.engine.view import View, signed
from savage_rules.features.campaign.card_parts import (
    books_of,
    dotted,
    factors_listed,
    head_of,
    level_text,
    roll_buttons,
    rolls_within,
    titled,
    trait_roll_part,
)
from savage_rules.features.campaign.rulings import Exposure, MadnessRoll, PartyChoice, Rest, Voyage
from savage_rules.features.trait_rolls.cards import working
from savage_rules.features.trait_rolls.rulings import Roll, TraitRoll
from savage_rules.language import words


def madness_card(roll: MadnessRoll, view: View) -> Card:
    _ = view.translate
    occasions = {
        "day": _("{hours} h", hours=view.amount(roll.hours)),
        "voyage": _("voyage"),
        "rest": _("rest"),
    }
    blocks = [
        head_of(roll, view, roll.by),
        Text(
            dotted(view.name(view.rules.glow.names), occasions[roll.occasion], view.trait(roll.trait)),
            "about",
        ),
        *_madness_working(roll, view),
        *roll_buttons(roll, view),
    ]
    return Card("madness", blocks, roll.undone)


def why_madness(roll: MadnessRoll, view: View) -> Blocks:
    _ = view.translate
    of_a_crew = _("The unnamed crew makes one group roll with a Wild Die, and has one level for all.")
    return [
        *_madness_working(roll, view),
        Text([rule_of_madness(roll.occasion, view), of_a_crew if is_crew(roll.person) else None]),
    ]


def rule_of_madness(occasion: Occasion, view: View) -> str:
    """Say what a madness roll does on this occasion."""
    _, rules = view.translate, view.rules.glow
    if occasion == "rest":
        return _(
            "A full rest sheds a level per success and raise, but only levels gained on the last voyage."
            " A failure is harmless."
        )
    if occasion == "voyage":
        return _(
            "Days under sail add up, with a roll every {days}. A failure adds a level."
            " The entertainer gives {bonus} per success and raise, and gets only a share of that.",
            days=rules.voyage_days,
            bonus=signed(rules.entertainer_bonus),
        )
    rule = _("A failure adds a level of madness, and a raise removes one. The hours set the modifier:")
    steps = (
        f"{_('from {hours} h', hours=hours)} {signed(modifier)}"
        for hours, modifier in zip(rules.hours, rules.modifiers, strict=False)
    )
    return f"{rule} {'; '.join(steps)}."


def madness_parts(rolls: Iterable[Roll], view: View, *, live: bool = True) -> Iterator[Part]:
    """Show the party's rolls, and the entertainer's, within the card of what they were made for."""
    _ = view.translate
    for roll in rolls:
        if isinstance(roll, TraitRoll):
            yield trait_roll_part(roll, view, live=live)
        elif isinstance(roll, MadnessRoll):
            period = _("Roll {number} of this voyage", number=roll.period)
            heading = [head_of(roll, view, roll.by), Text(period, "about") if roll.period > 1 else None]
            yield Part([*heading, *_madness_working(roll, view), *(roll_buttons(roll, view) if live else ())])


def _madness_working(roll: MadnessRoll, view: View) -> Blocks:
    effect = _effect_of_level(roll, view)
    return [*working(roll, view), _level_reached(roll, view), Text(effect, "detail") if effect else None]


def _level_reached(roll: MadnessRoll, view: View) -> Block:
    _ = view.translate
    level = bold([f"{roll.before} →" if roll.level != roll.before else None, level_text(roll.level, view)])
    if not roll.level:
        return Pair(_("Level of madness"), level)
    # A level's name goes on a line of its own, since the Russian is too long for one.
    return Text(
        [Span("own_line", _("Level of madness")), level], "problem" if roll.level > roll.before else "text"
    )


def _effect_of_level(roll: MadnessRoll, view: View) -> Inline:
    """Say what a level of madness does, where this roll has just led to it."""
    _, is_last = view.translate, roll.level >= roll.last_level
    if is_crew(roll.person):
        return _("The unnamed hands are mad for good, and do not count.") if is_last else None
    if is_last:
        return _("A monster, for good.")
    now, was = (view.rules.glow.levels.get(str(level), Level()) for level in (roll.level, roll.before))
    if now.loses_advances and not was.loses_advances:
        return [_("Edges gained by advancement are suspended."), gains_text(now, view)]
    return _("Suspended Edges are back.") if was.loses_advances and not now.loses_advances else None


def gains_text(level: Level, view: View) -> str:
    """List the Edges that a level of madness gives."""
    _ = view.translate
    return f"{_('Gains:')} {', '.join(map(view.edge, level.gains))}" if level.gains else ""


def exposure_card(day: Exposure, view: View) -> Card:
    _ = view.translate
    lost = with_commas(name_of(who, view.language) for who in day.lost)
    blocks = [
        titled(
            day, view, f"{view.name(view.rules.glow.names)} · {_('{hours} h', hours=view.amount(day.hours))}"
        ),
        None if day.hours else Text(_("No exposure, so no roll.")),
        Text([_("Past rolling, for good:"), lost]) if lost else None,
        *foot(day, view),
        *madness_parts(rolls_within(day, view), view),
    ]
    return Card("glow", blocks, day.undone)


def why_exposure(day: Exposure, view: View) -> Blocks:
    return [Text(rule_of_madness("day", view)), *madness_parts(rolls_within(day, view), view, live=False)]


def voyage_card(trip: Voyage, view: View) -> Card:
    _, laden = view.translate, plain_names(trip.overloaded)
    blocks = [
        titled(trip, view, _("Voyage")),
        *_length_lines(trip, view),
        *(() if trip.undone else _days_under_sail(trip, view)),
        Text([_("Carrying too much for a journey:"), laden], "problem") if laden else None,
        None if trip.periods else Text(_("No roll is due yet."), "detail"),
        Text(_("It has become shorter, so its later rolls are withdrawn."), "detail")
        if trip.withdrawn
        else None,
        *foot(trip, view, ["days"]),
        *madness_parts(_rolls_on(trip, view), view),
    ]
    return Card("voyage", blocks, trip.undone)


def why_voyage(trip: Voyage, view: View) -> Blocks:
    _ = view.translate
    multiplied = _(
        "The captain’s roll multiplies the days (critical failure, failure, success, raise: {factors}),"
        " which are then rounded up.",
        factors=factors_listed(trip.factors, view),
    )
    return [
        *overrides(trip, view),
        *_length_lines(trip, view),
        Text([rule_of_madness("voyage", view), multiplied if trip.factors else None]),
        *madness_parts(_rolls_on(trip, view), view, live=False),
    ]


def _rolls_on(trip: Voyage, view: View) -> list[Roll]:
    return [roll for roll in rolls_within(trip, view) if roll.id not in trip.withdrawn]


def _length_lines(trip: Voyage, view: View) -> Iterator[Block]:
    _ = view.translate
    if trip.captains_outcome:
        result = view.word(words.RESULTS, trip.captains_outcome)
        yield labelled(_("Captain’s roll"), f"{trip.planned} × {view.amount(trip.factor)}", result)
    yield labelled(view.field("days"), str(trip.days))


def _days_under_sail(trip: Voyage, view: View) -> Iterator[Block]:
    """Count the days as the books now have them, and warn if that calls for other rolls than were made."""
    _, sailed, rules = view.translate, books_of(trip, view).sailed, view.rules.glow
    next_roll = trip.next_roll if sailed == trip.sailed else days_to_roll(sailed, rules)
    yield labelled(_("Under sail since the last rest"), str(sailed))
    yield labelled(_("Days to the next roll"), str(next_roll))
    due = rolls_due(sailed - trip.days, trip.days, rules)
    if sailed != trip.sailed and due != trip.periods:
        warning = _(
            "An earlier entry has changed. Rolls due now: {due}; made: {made}. Undo this voyage and enter it again.",
            due=due,
            made=trip.periods,
        )
        yield Text(warning, "problem")


def rest_card(stay: Rest, view: View) -> Card:
    _, rolls = view.translate, rolls_within(stay, view)
    if stay.days < stay.needed:
        result = Text(_("Too short to help. Days needed: {days}.", days=stay.needed), "problem")
    else:
        nobody_rolls = None if rolls else _("Nobody has a level to shed.")
        result = Text([_("The count of days under sail starts afresh."), nobody_rolls])
    blocks = [
        titled(stay, view, _("Rest")),
        labelled(view.field("days"), str(stay.days)),
        result,
        *foot(stay, view),
        *madness_parts(rolls, view),
    ]
    return Card("rest", blocks, stay.undone)


def why_rest(stay: Rest, view: View) -> Blocks:
    return [Text(rule_of_madness("rest", view)), *madness_parts(rolls_within(stay, view), view, live=False)]


def party_card(choice: PartyChoice, view: View) -> Card:
    _ = view.translate
    members = Text(plain_names(choice.figures) or _("Everyone on the heroes’ side."))
    return Card("party", [titled(choice, view, _("The party")), members, *foot(choice, view)], choice.undone)
