"""Showing a character's madness on its sheet, as an icon and as Edges gained or suspended."""

from savage_rules.campaign.glow import level_of, suspended_edges
from savage_rules.campaign.settings import MOST_LEVELS
from savage_rules.engine.effects import ShowMadness
from savage_rules.engine.state import State
from savage_rules.engine.transaction import Transaction
from savage_rules.figure import Figure

MADNESS_ICONS = {f"madness_{level}": level for level in range(1, MOST_LEVELS + 1)}


def show_changed_minds(transaction: Transaction, before: State) -> None:
    """Update the icon and the Edges on each sheet whose madness this event has changed."""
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
    """Put right a madness icon that was changed by hand, since the level is the server's."""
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
