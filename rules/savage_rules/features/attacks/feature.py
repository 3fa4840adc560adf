"""The declaration of attacks."""

from collections.abc import Collection
from functools import partial

from savage_rules.engine.card_parts import says
from savage_rules.engine.events import Rolled
from savage_rules.engine.feature import Feature, On
from savage_rules.engine.kind import ActionTaken, Kind, Replaying, own_fields
from savage_rules.engine.undoing import Undoing
from savage_rules.engine.verb import Verb
from savage_rules.features.attacks import cards
from savage_rules.features.attacks.attacks import roll_attack
from savage_rules.features.attacks.commands import ChooseTarget, RollAttack, read_attack, read_target
from savage_rules.features.attacks.from_chat import choose_target, on_roll
from savage_rules.features.attacks.modifiers import add_position
from savage_rules.features.attacks.rulings import Attack, Untargeted
from savage_rules.features.attacks.sentences import NOTICES, REFUSALS
from savage_rules.features.attacks.settings import SETTINGS
from savage_rules.features.bennies import REROLLED
from savage_rules.features.damage.applying import HITS
from savage_rules.features.trait_rolls.parts import (
    ROLL_FACTS,
    bennies_spent,
    overriding_of_roll,
    roll_as_action,
    roll_values,
)
from savage_rules.features.trait_rolls.summary import outcome_summary
from savage_rules.features.trait_rolls.verdict import ATTACK_OUTCOMES
from savage_rules.language.translation import N_
from savage_rules.modifiers import MODIFIER_KEYS
from savage_rules.record import replace


def _replay_note(real: Attack | None, replayed: Attack, followers: Collection[str]) -> str:
    is_new_hit = real and replayed.outcome in HITS and real.outcome not in HITS
    return N_("As a miss, it had no damage roll.") if is_new_hit and "damage" not in followers else ""


FEATURE = Feature(
    verbs=(
        Verb(
            name="attack",
            arguments="[FIGURE] [TARGET] [weapon=W] [wild]",
            summary=N_("Has the referee roll an attack."),
            who="anyone",
            read=read_attack,
            makes=RollAttack,
            run=roll_attack,
        ),
        Verb(
            name="target",
            arguments="[#N] [TARGET]",
            summary=N_("Gives a target to an attack roll that had none."),
            who="anyone",
            read=read_target,
            makes=ChooseTarget,
            run=choose_target,
        ),
    ),
    rulings=(
        Kind(
            record=Attack,
            summary=outcome_summary,
            labels={"distance": N_("Distance")},
            replaying=Replaying(rests_on_dice=lambda _attack: True, note=_replay_note),
            card=cards.card,
            why=cards.why,
            showing=cards.SHOWING,
            title=N_("attack"),
            parties=lambda r: (r.by, r.on),
            facts={
                "by": lambda r: r.by.id,
                "on": lambda r: r.on.id,
                "weapon": lambda r: r.arms.weapon.id if r.arms.weapon else "",
                **own_fields("distance", "forestalled"),
                "outcomes": lambda r: [outcome for _, outcome in r.results],
                **ROLL_FACTS,
            },
            action=roll_as_action,
            writes=bennies_spent,
            overriding=overriding_of_roll(
                partial(roll_values, keys=MODIFIER_KEYS), tuple(ATTACK_OUTCOMES.values())
            ),
            undoing=Undoing(acts=REROLLED),
        ),
        Kind(
            record=Untargeted,
            labels={"candidates": N_("Figures")},
            card=cards.untargeted_card,
            why=says(N_("The roll came with no target that the referee knows.")),
            showing=cards.SHOWING_UNTARGETED,
            title=N_("roll without a target"),
            parties=lambda r: (r.by,),
            facts={"by": lambda r: r.by.id, "candidates": lambda r: [who.id for who in r.candidates]},
            action=lambda r: None if r.answered else ActionTaken(modifiers=r.roll.modifiers),
            undoing=Undoing(answered=lambda r, _ledger, answered: replace(r, answered=answered)),
        ),
    ),
    modifiers=add_position,
    events=(On(event=Rolled, do=on_roll),),
    notices=NOTICES,
    refusals=REFUSALS,
    settings=SETTINGS,
)
