"""A ship's crew as it now stands, with each named hand read from its sheet."""

from savage_rules.campaign.books import Hand, Ship
from savage_rules.engine.state import State
from savage_rules.features.campaign.shared.people import crew_figure
from savage_rules.figure import Figure
from savage_rules.record import replace


def as_hand(state: State, figure: Figure) -> Hand:
    skill = figure.sheet.traits.get(state.rules.crews.skill)
    return Hand(
        person=figure.person,
        name=figure.name,
        sides=skill.sides if skill else 0,
        serves=not (figure.taken_out or _is_mad_for_good(state, figure)),
    )


def mustered(state: State, ship: Ship) -> Ship:
    """Read each named hand from its sheet again. One whose sheet is out of reach stays as it was."""
    hands = tuple(
        as_hand(state, figure) if (figure := state.person(hand.person)) else hand for hand in ship.named_hands
    )
    crew = crew_figure(state, ship)
    return replace(ship, named_hands=hands, crew_mad=bool(crew and _is_mad_for_good(state, crew)))


def _is_mad_for_good(state: State, figure: Figure) -> bool:
    rules = state.rules.glow
    return rules.enabled and state.ledger.campaign.mind(figure.person).madness >= len(rules.levels)
