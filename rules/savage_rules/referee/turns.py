"""Following the combat trackers: whose turn or phase it is."""

from collections.abc import Collection
from dataclasses import replace

from savage_rules.board import Fight
from savage_rules.figure import FigureId, Side
from savage_rules.referee import holds, idle, offers, shaken
from savage_rules.referee.audience import GM_ONLY, User
from savage_rules.referee.commands import EndPhase
from savage_rules.referee.desk import Desk, Refused
from savage_rules.referee.effects import SetInitiative, StepTracker
from savage_rules.referee.initiative import band_of, tracker_numbers
from savage_rules.referee.ledger import Bout, BoutOver, Order
from savage_rules.referee.rulings import FreeAttack, Phase, Reply

_SLOTS_REMEMBERED = 12


def follow_trackers(desk: Desk, reordered: Collection[str] = ()) -> None:
    """`reordered` names the fights whose side initiative has just been rolled or corrected."""
    fights = desk.state.board.fights
    for fight_id in list(desk.ledger.bouts):
        if fight_id not in fights or not fights[fight_id].round:
            _end(desk, fight_id)
    for fight in fights.values():
        if fight.round and fight.id not in desk.ledger.bouts:
            _start(desk, fight)
        order = (
            desk.ledger.orders.get(fight.id) if desk.rules.initiative.enabled and not fight.scripted else None
        )
        from_top = order is not None and fight.id in reordered and fight.round <= order.round
        if (not order or _is_mirrored(desk, fight, order, from_top)) and fight.round:
            _follow(desk, fight, order)


def end_phase(desk: Desk, user: User, command: EndPhase) -> None:
    phase = desk.ruling_of_kind(user, command.ref, Phase)
    bout, fight = desk.ledger.bouts.get(phase.fight), desk.state.board.fights.get(phase.fight)
    if not bout or not fight or bout.slot != phase.slot:
        raise Refused("phase_over")
    if not user.gm and not any(user.commands(who) for who in phase.figures):
        raise Refused("not_allowed", name="")
    _step(desk, fight, replace(bout, stepping_from=None))


def _start(desk: Desk, fight: Fight) -> None:
    desk.write(Bout(fight=fight.id, serial=desk.ledger.bout_count + 1))
    idle.tell_afresh(desk)
    if desk.rules.initiative.enabled and fight.id not in desk.ledger.orders and not desk.ledger.paused:
        desk.write(Reply(topic="initiative", subject=fight.id, audience=GM_ONLY))


def _is_mirrored(desk: Desk, fight: Fight, order: Order, from_top: bool) -> bool:
    """Whether the tracker is in the sides' order. If not, put it so once the system's reset is over."""
    numbers = tracker_numbers(desk.state, fight, order)
    if not from_top and all(c.initiative == numbers[c.id] for c in fight.combatants):
        return True
    bout = desk.ledger.bouts.get(fight.id)
    new_round = bool(fight.round) and (not bout or bout.round != fight.round)
    cleared = [c.initiative is None for c in fight.combatants if bout and c.figure in bout.acting]
    if from_top or new_round or fight.awaiting_round or 2 * sum(cleared) <= len(cleared):
        top = bool(fight.round) and (from_top or new_round) and not fight.awaiting_round
        desk.effects.append(SetInitiative(fight=fight.id, by_combatant=numbers, from_top=top))
    return False


def _follow(desk: Desk, fight: Fight, order: Order | None) -> None:
    """A turn's key depends only on its place in the fight, so winding back finds its rulings again."""
    bout = desk.ledger.bouts[fight.id]
    if not fight.acting:
        if bout.acting and not order:
            desk.write(replace(bout, acting={}))
        return
    when, figures, side = _whose_turn(desk, fight, order)
    prefix = f"{fight.id}/{bout.serial}/{when}"
    slot = prefix if side else f"{prefix}/{min(figures)}"
    # A latecomer joins its side's next phase, but a tracker group at once.
    acting = (
        bout.slots[slot]
        if side and slot in bout.slots
        else {figure: f"{prefix}/{figure}" for figure in figures}
    )
    names = list(bout.slots)
    earlier = names[: names.index(slot)] if slot in names else names[1 - _SLOTS_REMEMBERED :]
    slots = {**{name: bout.slots[name] for name in earlier}, slot: acting}
    stepping = bout.stepping_from if slot == bout.slot else None
    now = replace(bout, round=fight.round, acting=acting, slots=slots, stepping_from=stepping)
    if now != bout:
        desk.write(now)
        offers.follow_turns(desk)
        holds.follow_turns(desk)
    if stepping:
        _step(desk, fight, now)
    elif slot not in names and not desk.ledger.paused:
        if side:
            _announce(desk, fight, slot, side, figures)
        shaken.on_turns_begun(desk, fight, slot, acting)


def _whose_turn(
    desk: Desk, fight: Fight, order: Order | None
) -> tuple[str, tuple[FigureId, ...], Side | None]:
    """When it is, who acts, and whose phase it is if it is a side's."""
    bands = {c.id: band_of(desk.state, c, order) for c in fight.combatants} if order else {}
    band = bands.get(fight.current or "", "neutral")
    if not order or band == "neutral":
        return str(fight.round), fight.acting, None
    opening = band == "winners" and fight.round <= order.round
    members = (band,) if opening or band == "foes" else ("winners", "heroes")
    number = 2 * fight.round + {"winners": -2, "foes": -1, "heroes": 0}[band]
    figures = tuple(c.figure for c in fight.combatants if bands[c.id] in members)
    return f"phase {number}", figures, "foes" if band == "foes" else "heroes"


def _announce(desk: Desk, fight: Fight, slot: str, side: Side, figures: tuple[FigureId, ...]) -> None:
    if any(phase.slot == slot for phase in desk.ledger.standing(Phase)):
        return
    acting = tuple(f.who for key in figures if (f := desk.state.figure(key)) and not f.taken_out)
    audience = GM_ONLY if acting and all(who.hidden for who in acting) else None
    phase = Phase(fight=fight.id, slot=slot, round=fight.round, side=side, figures=acting, audience=audience)
    desk.issue(phase, undoable=False)


def _step(desk: Desk, fight: Fight, bout: Bout) -> None:
    """One Next Turn at a time, so that the system ends each combatant's effects as it would."""
    here = f"{fight.round} {fight.current}"
    if fight.current and bout.stepping_from != here:
        desk.write(replace(bout, stepping_from=here))
        desk.effects.append(StepTracker(fight=fight.id, round=fight.round, combatant=fight.current))


def _end(desk: Desk, fight_id: str) -> None:
    def is_over(offer: FreeAttack) -> bool:
        if offer.turn:
            return offer.turn.startswith(f"{fight_id}/")
        mover = desk.state.figure(offer.on.id)
        return not mover or not desk.state.board.fight_on(mover.scene)

    offers.withdraw(desk, "lapse", is_over)
    desk.write(BoutOver(fight=fight_id))
    holds.follow_turns(desk)
    idle.tell_afresh(desk)
