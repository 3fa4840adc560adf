"""The declaration of actions."""

from savage_rules.engine.events import Acted
from savage_rules.engine.feature import Feature, On
from savage_rules.engine.kind import ActionTaken, Kind, own_fields
from savage_rules.engine.verb import Verb
from savage_rules.features.actions.declaring import DeclareActions, declare_actions, on_acted, read_actions
from savage_rules.features.actions.rulings import Action
from savage_rules.language.translation import N_


def _as_action(action: Action) -> ActionTaken | None:
    if not action.rolled:
        return ActionTaken()
    return ActionTaken(modifiers=action.modifiers) if action.declared is None else None


FEATURE = Feature(
    verbs=(
        Verb(
            name="actions",
            arguments="[FIGURE] N",
            summary=N_("Declares how many actions the turn has."),
            who="anyone",
            read=read_actions,
            makes=DeclareActions,
            run=declare_actions,
        ),
    ),
    rulings=(
        Kind(
            record=Action,
            title=N_("actions"),
            parties=lambda r: (r.figure,),
            facts={"figure": lambda r: r.figure.id, **own_fields("declared")},
            action=_as_action,
        ),
    ),
    events=(On(event=Acted, do=on_acted),),
)
