"""Foundry's combat trackers: what the module sends of them, and the fights that they mean."""

from typing import Annotated, Literal

from pydantic import Field

from savage_bridge.foundry.fields import MOST_TOKENS, Id, Message
from savage_rules.board import Combatant, Fight
from savage_rules.referee import events
from savage_rules.referee.state import State


class CombatantData(Message):
    id: Id
    token: Id
    group: Id | None = None
    initiative: float | None = None
    defeated: bool = False


class CombatData(Message):
    id: Id
    round: Annotated[int, Field(ge=0)]
    current: Id | None = None
    deals_itself: bool = False
    awaiting_round: bool = False
    prompts_shaken: bool = False
    combatants: Annotated[list[CombatantData], Field(max_length=MOST_TOKENS)]


class CombatsMessage(Message):
    type: Literal["combats"]
    combats: list[CombatData]


def combat_events(message: CombatsMessage, state: State) -> list[events.Event]:
    """Translate the trackers into an event, or into none if the board already has them."""
    known = state.board.fights
    fights = {combat.id: _fight(combat, known.get(combat.id)) for combat in message.combats}
    return [events.FightsSeen(fights=fights)] if fights != known else []


def _fight(combat: CombatData, before: Fight | None) -> Fight:
    dealing = _is_being_dealt(combat, before)
    return Fight(
        id=combat.id,
        round=combat.round,
        current=None if dealing else combat.current,
        marked=combat.current if dealing else None,
        awaiting_round=combat.awaiting_round,
        deals_cards=combat.deals_itself,
        prompts_shaken=combat.prompts_shaken,
        combatants=tuple(
            Combatant(id=c.id, figure=c.token, group=c.group, initiative=c.initiative)
            for c in combat.combatants
        ),
    )


def _is_being_dealt(combat: CombatData, before: Fight | None) -> bool:
    """Between rounds the system clears initiative and deals again, and the tracker's mark means nothing."""
    undealt = {c.id for c in combat.combatants if c.initiative is None and not c.defeated}
    uses_initiative = combat.deals_itself or any(c.initiative is not None for c in combat.combatants)
    if combat.awaiting_round or (uses_initiative and combat.current in undealt):
        return True
    if not (before and before.marked and combat.deals_itself):
        return False
    # The cards come a few at a time, and only then does the mark go to the top.
    return bool(undealt) or before.marked == combat.current != next(
        (c.id for c in combat.combatants if not c.defeated), None
    )
