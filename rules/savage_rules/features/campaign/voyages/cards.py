"""The card of a voyage."""

from collections.abc import Iterator

from savage_rules.campaign.glow import days_to_roll, rolls_due
from savage_rules.engine.card import Block, Blocks, Card, Text
from savage_rules.engine.card_parts import foot, labelled, overrides, plain_names
from savage_rules.engine.view import View
from savage_rules.features.campaign.madness.cards import madness_parts, rule_of_madness
from savage_rules.features.campaign.shared.card_parts import books_of, factors_listed, rolls_within, titled
from savage_rules.features.campaign.voyages.rulings import Voyage
from savage_rules.features.trait_rolls.rulings import Roll
from savage_rules.language import words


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
            "An earlier entry has changed. Rolls due now: {due}; made: {made}."
            " Undo this voyage and enter it again.",
            due=due,
            made=trip.periods,
        )
        yield Text(warning, "problem")
