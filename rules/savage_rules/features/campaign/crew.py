"""A ship's crew as it now stands: its named hands, and the unnamed ones as one figure that can go mad."""

from savage_rules.campaign.books import Hand, Ship
from savage_rules.campaign.crews import crew_of
from savage_rules.engine.state import State
from savage_rules.figure import OFF_MAP, Figure, FigureId
from savage_rules.grid.place import Place
from savage_rules.record import replace
from savage_rules.sheet import Sheet, Trait


def crew_figure(state: State, ship: Ship | None) -> Figure | None:
    """Make a figure of the unnamed hands, if they roll against madness. A group's roll has a Wild Die."""
    rules = state.rules.glow
    if not (ship and ship.crew and rules.enabled and rules.crew_rolls):
        return None
    sheet = Sheet(
        wild_card=True,
        traits={rules.trait: Trait(sides=rules.crew_die)},
        madness=state.ledger.campaign.mind(crew_of(ship)).madness,
    )
    name = ship.name or "crew"
    return Figure(
        id=crew_of(ship), scene=OFF_MAP, name=name, side="heroes", place=Place(x=0, y=0), sheet=sheet
    )


def figure_or_crew(state: State, figure_id: FigureId) -> Figure | None:
    ship = next((one for one in state.ledger.campaign.ships.values() if crew_of(one) == figure_id), None)
    return state.figure(figure_id) or crew_figure(state, ship)


def as_hand(state: State, figure: Figure) -> Hand:
    skill = figure.sheet.traits.get(state.rules.crews.skill)
    return Hand(
        person=figure.person,
        name=figure.name,
        sides=skill.sides if skill else 0,
        serves=not (figure.taken_out or _is_mad_for_good(state, figure)),
    )


def mustered(state: State, ship: Ship) -> Ship:
    """Each named hand is read from its sheet again. One whose sheet is out of reach stays as it was."""
    hands = tuple(
        as_hand(state, figure) if (figure := state.person(hand.person)) else hand for hand in ship.named_hands
    )
    crew = crew_figure(state, ship)
    return replace(ship, named_hands=hands, crew_mad=bool(crew and _is_mad_for_good(state, crew)))


def _is_mad_for_good(state: State, figure: Figure) -> bool:
    rules = state.rules.glow
    return rules.enabled and state.ledger.campaign.mind(figure.person).madness >= len(rules.levels)
