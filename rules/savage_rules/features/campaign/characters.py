"""Who the party is, what the server keeps for each character, and showing that on its sheet."""

from savage_rules.campaign.crews import is_crew
from savage_rules.campaign.glow import level_of, suspended_edges
from savage_rules.campaign.settings import MOST_LEVELS
from savage_rules.engine.audience import User, audience_for, audience_of_sheet
from savage_rules.engine.effects import ShowMadness
from savage_rules.engine.state import State
from savage_rules.engine.transaction import Refused, Transaction, require_range, require_rule
from savage_rules.features.campaign.commands import ChangeMind, NameParty
from savage_rules.features.campaign.crew import figure_or_crew
from savage_rules.features.campaign.rulings import MindChange, PartyChoice
from savage_rules.figure import Figure, FigureId, SceneId

MADNESS_ICONS = {f"madness_{level}": level for level in range(1, MOST_LEVELS + 1)}

_MOST_CHARISMA = 20


def party_of(state: State, scene: SceneId | None) -> list[Figure]:
    """Unless it is named: the heroes on that scene, then the players' characters that have no token there."""
    persons = state.ledger.campaign.party
    if not persons:
        tokens = state.figures_on(scene) if scene or not state.board.characters else []
        sides = {token.person: token.side for token in tokens}
        sides |= {one.person: "heroes" for one in state.board.characters.values() if one.person not in sides}
        persons = tuple(person for person, side in sides.items() if side == "heroes")
    return [figure for figure in map(state.person, persons) if figure and "dead" not in figure.statuses]


def in_person(transaction: Transaction, figure_id: FigureId) -> Figure:
    """The character's own sheet where there is one, so that a ruling outlives the token."""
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


def name_party(transaction: Transaction, _user: User, command: NameParty) -> None:
    figures = {
        figure.person: figure.who for figure in (in_person(transaction, key) for key in command.figures)
    }
    chosen = tuple(figures.values())
    transaction.issue(PartyChoice(persons=tuple(figures), figures=chosen, audience=audience_for(*chosen)))


def change_mind(transaction: Transaction, _user: User, command: ChangeMind) -> None:
    figure = person_or_crew(transaction, command.figure)
    if command.field == "madness":
        require_range(command.number, 0, len(transaction.rules.glow.levels))
    require_range(command.number, -_MOST_CHARISMA, _MOST_CHARISMA)
    change = MindChange(
        figure=figure.who,
        person=figure.person,
        field=command.field,
        number_given=command.number,
        named=command.named,
        audience=audience_of_sheet(figure),
    )
    transaction.issue(change)


def show_changed_minds(transaction: Transaction, before: State) -> None:
    was, now = before.ledger, transaction.ledger
    if was.campaign is now.campaign and was.rules is now.rules:
        return
    resumed = before.rules.referee.advice_only and not transaction.rules.referee.advice_only
    for person in {**was.campaign.minds, **now.campaign.minds}:
        figure = transaction.state.person(person)
        shown = figure and _madness_of(transaction.state, figure)
        if figure and shown and (resumed or shown != _madness_of(before, figure)):
            transaction.effects.append(shown)


def restore_icon(transaction: Transaction, figure: Figure) -> None:
    """The level is the server's, so an icon that was changed by hand is put right."""
    wanted = _madness_of(transaction.state, figure)
    shown = {level for icon, level in MADNESS_ICONS.items() if icon in figure.statuses}
    if figure.person in transaction.ledger.campaign.minds and shown != {wanted.level} - {0}:
        transaction.effects.append(wanted)


def _madness_of(state: State, figure: Figure) -> ShowMadness:
    mind, rules = state.ledger.campaign.mind(figure.person), state.rules.glow
    suspended = suspended_edges(mind, rules)
    return ShowMadness(
        figure=figure.id,
        level=mind.madness if rules.enabled else 0,
        suspended=tuple(edge.id for edge in figure.sheet.edge_items if edge.key in suspended),
        gained=level_of(mind.madness, rules).gains,
    )
