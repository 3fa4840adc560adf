"""Who takes part between fights: the party, its characters, and a ship's unnamed crew as one figure."""

from savage_rules.campaign.books import Ship
from savage_rules.campaign.crews import crew_of, is_crew
from savage_rules.engine.state import State
from savage_rules.engine.transaction import Refused, Transaction, require_rule
from savage_rules.figure import OFF_MAP, Figure, FigureId, SceneId
from savage_rules.grid.place import Place
from savage_rules.sheet import Sheet, Trait


def party_of(state: State, scene: SceneId | None) -> list[Figure]:
    """List the living members of the party.

    Unless the GM has named them, they are the scene's heroes,
    and then the players' characters that have no token there.
    """
    persons = state.ledger.campaign.party
    if not persons:
        tokens = state.figures_on(scene) if scene or not state.board.characters else []
        sides = {token.person: token.side for token in tokens}
        sides |= {one.person: "heroes" for one in state.board.characters.values() if one.person not in sides}
        persons = tuple(person for person, side in sides.items() if side == "heroes")
    return [figure for figure in map(state.person, persons) if figure and "dead" not in figure.statuses]


def in_person(transaction: Transaction, figure_id: FigureId) -> Figure:
    """Find the character's own sheet where there is one, so that a ruling outlives the token."""
    token = transaction.figure(figure_id)
    own = transaction.state.person(token.person)
    return own if own and own.id in transaction.state.board.characters else token


def person_or_crew(transaction: Transaction, figure_id: FigureId) -> Figure:
    """Find whoever can go mad: a character, or the unnamed crew of a ship."""
    if transaction.state.figure(figure_id) or not is_crew(figure_id):
        return in_person(transaction, figure_id)
    require_rule(transaction.rules.glow.crew_rolls, "glow.crew_rolls")
    if crew := figure_or_crew(transaction.state, figure_id):
        return crew
    raise Refused("no_crew")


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
    """Find a figure by its id, or else the unnamed crew that goes by that id."""
    ship = next((one for one in state.ledger.campaign.ships.values() if crew_of(one) == figure_id), None)
    return state.figure(figure_id) or crew_figure(state, ship)
