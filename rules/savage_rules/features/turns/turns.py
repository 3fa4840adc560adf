"""Following the combat trackers: whose turn or phase it is."""

from collections.abc import Collection

from savage_rules.board import Fight
from savage_rules.engine.audience import GM_ONLY, User
from savage_rules.engine.effects import StepTracker
from savage_rules.engine.ledger import Bout, BoutOver, Order
from savage_rules.engine.registry import FEATURES
from savage_rules.engine.replies import Notice, Reply
from savage_rules.engine.transaction import Desk, Refused
from savage_rules.features.turns import phases
from savage_rules.features.turns.commands import EndPhase
from savage_rules.features.turns.rulings import Phase
from savage_rules.features.turns.tracker_order import is_round_unordered, keep_in_order
from savage_rules.record import replace

_SLOTS_REMEMBERED = 12


def follow_trackers(desk: Desk, reordered: Collection[str] = (), *, late: bool = False) -> None:
    """`reordered` names the fights whose side initiative has just been rolled or corrected.

    A `late` tracker has moved on since, so its turn is noted, and nothing is announced or written.
    """
    fights = desk.state.board.fights
    for fight_id in list(desk.ledger.bouts):
        if fight_id not in fights or not fights[fight_id].round:
            _end(desk, fight_id)
    for fight in fights.values():
        if fight.kind != "fight":
            desk.tell_gm_once(fight.kind, fight.id)
            continue
        begun = fight.round > 0 and fight.id not in desk.ledger.bouts
        if begun:
            _start(desk, fight)
        # Sides' phases need the tracker in their order, and advice writes none.
        by_sides = desk.rules.initiative.enabled and not (fight.scripted or desk.rules.referee.advice_only)
        order = desk.ledger.orders.get(fight.id) if by_sides else None
        corrected = order is not None and fight.id in reordered and fight.round <= order.round
        if corrected and fight.round:
            phases.start_over(desk, fight, desk.ledger.bouts[fight.id])
        if order and is_round_unordered(desk, fight, order):
            order = None
        believed = not order or keep_in_order(desk, fight, order, begun=begun, corrected=corrected, late=late)
        if believed and fight.round:
            _follow(desk, fight, order, late)


def end_phase(desk: Desk, user: User, command: EndPhase) -> None:
    slots = [bout.slot for bout in desk.ledger.bouts.values()]
    phase = desk.ruling_of_kind(
        user, command.ref, Phase, lambda phase: bool(command.ref) or phase.slot in slots
    )
    bout, fight = desk.ledger.bouts.get(phase.fight), desk.state.board.fights.get(phase.fight)
    if not bout or not fight or bout.slot != phase.slot:
        raise Refused("phase_over")
    if not user.gm and not any(user.commands(who) for who in phase.figures):
        raise Refused("not_allowed", name="")
    if fight.current:
        _step(desk, fight, replace(bout, stepping_from=None))
    else:
        # The round is turning over. The steps begin once the next has.
        desk.write(replace(bout, stepping_from=f"{fight.round} {fight.marked}"))


def _start(desk: Desk, fight: Fight) -> None:
    desk.write(Bout(fight=fight.id, serial=desk.ledger.bout_count + 1))
    _tell_features(desk, fight.id, is_over=False)
    if desk.rules.initiative.enabled and fight.id not in desk.ledger.orders and not desk.ledger.paused:
        desk.write(Reply(topic="initiative", subject=fight.id, audience=GM_ONLY))


def _follow(desk: Desk, fight: Fight, order: Order | None, late: bool) -> None:
    """A turn's key depends only on its place in the fight, so winding back finds its rulings again."""
    bout = desk.ledger.bouts[fight.id]
    if not fight.acting:
        if bout.acting and not order:
            desk.write(replace(bout, acting={}))
        return
    slot, acting, side = phases.whose_turn(desk.state, fight, order, bout)
    names = list(bout.slots)
    earlier = names[: names.index(slot)] if slot in names else names[1 - _SLOTS_REMEMBERED :]
    slots = {**{name: bout.slots[name] for name in earlier}, slot: acting}
    stepping = bout.stepping_from if slot == bout.slot and _is_still_stepping(fight, bout) else None
    now = replace(bout, round=fight.round, acting=acting, slots=slots, stepping_from=stepping)
    if now != bout:
        desk.write(now)
        for feature in FEATURES:
            if feature.on_turns_changed:
                feature.on_turns_changed(desk, slot in names)
    if late:
        return
    if bout.stepping_from and fight.step_declined:
        desk.write(Notice(what="phase_goes_on"))
    if stepping:
        _step(desk, fight, now)
    elif not desk.ledger.paused:
        if side:
            phases.announce(desk, fight, now, side)
        for feature in FEATURES if slot not in names else ():
            if feature.on_turns_begun:
                feature.on_turns_begun(desk, fight, slot, acting)


def _is_still_stepping(fight: Fight, bout: Bout) -> bool:
    """Say whether End phase is to carry on: not once the GM has declined a round, or has gone back."""
    if not bout.stepping_from or fight.step_declined:
        return False
    return (fight.round, fight.place_of(fight.current)) >= _stepped_from(fight, bout.stepping_from)


def _stepped_from(fight: Fight, stepping_from: str) -> tuple[int, int]:
    round_, _, combatant = stepping_from.partition(" ")
    return int(round_), fight.place_of(combatant)


def _step(desk: Desk, fight: Fight, bout: Bout) -> None:
    """One Next Turn at a time, so that the system ends each combatant's effects as it would."""
    here = f"{fight.round} {fight.current}"
    if not fight.current or bout.stepping_from == here:
        return
    desk.write(replace(bout, stepping_from=here))
    desk.effects.append(StepTracker(fight=fight.id, round=fight.round, combatant=fight.current))
    # Foundry may skip the defeated, so the round can end with the last who is not.
    last = max((place for place, c in enumerate(fight.combatants) if not c.defeated), default=0)
    told = bout.stepping_from and _stepped_from(fight, bout.stepping_from) >= (fight.round, last)
    if fight.place_of(fight.current) >= last and not told:
        desk.write(Notice(what="waits_for_round", details={"number": str(fight.round + 1)}))


def _end(desk: Desk, fight_id: str) -> None:
    desk.write(BoutOver(fight=fight_id))
    _tell_features(desk, fight_id, is_over=True)


def _tell_features(desk: Desk, fight_id: str, *, is_over: bool) -> None:
    for feature in FEATURES:
        if feature.on_fight_changed:
            feature.on_fight_changed(desk, fight_id, is_over)
