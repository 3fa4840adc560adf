"""This module adds the modifiers of the roller's Edges to a roll."""

from savage_rules.combat.edges import amount_of, edge_modifiers, name_of
from savage_rules.combat.own_modifiers import rows_that_hold, with_named
from savage_rules.engine.modifiers import PlannedRoll
from savage_rules.engine.state import State
from savage_rules.modifiers import Modifier, Modifiers, with_added


def add_edges(state: State, roll: PlannedRoll, modifiers: Modifiers) -> Modifiers:
    """Add each modifier of the roller's Edges whose conditions hold."""
    rows = edge_modifiers(roll.roller.sheet, roll.kind)
    if not rows:
        return modifiers
    under_own_names = []
    for swid, row in rows_that_hold(rows, roll.situation):
        value = amount_of(row.value, state.rules)
        if not value or (row.rolled_by == "referee" and not roll.by_referee):
            continue
        if row.key:
            modifiers = with_added(modifiers, Modifier(key=row.key, value=value))
        else:
            under_own_names.append(Modifier(key=swid, value=value, names=row.names or (name_of(swid),)))
    return with_named(modifiers, under_own_names)
