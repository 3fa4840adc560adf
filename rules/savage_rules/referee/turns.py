"""Following the combat trackers: whose turn or phase it is."""

from collections.abc import Collection, Mapping

from savage_rules.board import Combatant, Fight
from savage_rules.figure import FigureId, Side
from savage_rules.record import replace
from savage_rules.referee import holds, idle, offers, shaken
from savage_rules.referee.audience import GM_ONLY, User
from savage_rules.referee.commands import EndPhase
from savage_rules.referee.desk import Desk, Refused
from savage_rules.referee.effects import SetInitiative, StepTracker
from savage_rules.referee.initiative import band_of, is_in_bands, tracker_numbers
from savage_rules.referee.ledger import Bout, BoutOver, Order
from savage_rules.referee.rulings import FreeAttack, Phase, Reply, TurnKey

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
        if fight.round and fight.id not in desk.ledger.bouts:
            _start(desk, fight)
        # Sides' phases need the tracker in their order, and advice writes none.
        by_sides = desk.rules.initiative.enabled and not (fight.scripted or desk.rules.referee.advice_only)
        order = desk.ledger.orders.get(fight.id) if by_sides else None
        from_top = order is not None and fight.id in reordered and fight.round <= order.round
        if (not order or _is_mirrored(desk, fight, order, from_top, late)) and fight.round:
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
    _step(desk, fight, replace(bout, stepping_from=None))


def _start(desk: Desk, fight: Fight) -> None:
    desk.write(Bout(fight=fight.id, serial=desk.ledger.bout_count + 1))
    idle.tell_afresh(desk)
    if desk.rules.initiative.enabled and fight.id not in desk.ledger.orders and not desk.ledger.paused:
        desk.write(Reply(topic="initiative", subject=fight.id, audience=GM_ONLY))


def _is_mirrored(desk: Desk, fight: Fight, order: Order, from_top: bool, late: bool) -> bool:
    """Whether the tracker is in the sides' order. If not, put it so once the system's reset is over."""
    numbers, bout = tracker_numbers(desk.state, fight, order), desk.ledger.bouts.get(fight.id)
    new_round = bool(fight.round) and (not bout or bout.round < fight.round)
    # The system's own deal may have left the mark anywhere.
    astray = new_round and not late and fight.current != _first_up(desk, fight)
    if not from_top and not astray and is_in_bands(desk.state, fight, order):
        return True
    cleared = [c.initiative is None for c in fight.combatants if bout and c.figure in bout.acting]
    if not late and (from_top or new_round or fight.awaiting_round or 2 * sum(cleared) <= len(cleared)):
        current = (
            None if fight.awaiting_round else _who_is_up(desk, fight, order, numbers, from_top or new_round)
        )
        desk.effects.append(SetInitiative(fight=fight.id, by_combatant=numbers, current=current))
    return False


def _first_up(desk: Desk, fight: Fight, numbers: Mapping[str, float] | None = None) -> str | None:
    """The top of the tracker, past those who are down, whom Foundry may skip too."""

    def rank(combatant: Combatant) -> tuple[bool, float]:
        figure = desk.state.figure(combatant.figure)
        return not (figure and figure.taken_out), numbers[
            combatant.id
        ] if numbers else combatant.initiative or 0

    return max(fight.combatants, key=rank).id if fight.combatants else None


def _who_is_up(
    desk: Desk, fight: Fight, order: Order, numbers: dict[str, float], from_top: bool
) -> str | None:
    """Where the tracker's mark must go. A correction that moves its combatant must not end the phase."""
    in_order, bout = sorted(numbers, key=lambda key: -numbers[key]), desk.ledger.bouts.get(fight.id)
    if not bout or not in_order or not (from_top or fight.current):
        return None
    if from_top:
        return _first_up(desk, fight, numbers)
    for key in (fight.current, *in_order):
        if _whose_turn(desk, replace(fight, current=key), order, bout)[0] == bout.slot:
            return None if key == fight.current else key
    was_acting = any(c.id == fight.current and c.figure in bout.acting for c in fight.combatants)
    return _first_up(desk, fight, numbers) if was_acting else None


def _follow(desk: Desk, fight: Fight, order: Order | None, late: bool) -> None:
    """A turn's key depends only on its place in the fight, so winding back finds its rulings again."""
    bout = desk.ledger.bouts[fight.id]
    if not fight.acting:
        if bout.acting and not order:
            desk.write(replace(bout, acting={}))
        return
    slot, acting, side = _whose_turn(desk, fight, order, bout)
    names = list(bout.slots)
    earlier = names[: names.index(slot)] if slot in names else names[1 - _SLOTS_REMEMBERED :]
    slots = {**{name: bout.slots[name] for name in earlier}, slot: acting}
    stepping = bout.stepping_from if slot == bout.slot else None
    now = replace(bout, round=fight.round, acting=acting, slots=slots, stepping_from=stepping)
    if now != bout:
        desk.write(now)
        offers.follow_turns(desk, wound_back=slot in names)
        holds.follow_turns(desk)
    if late:
        return
    if stepping:
        _step(desk, fight, now)
    elif not desk.ledger.paused:
        if side:
            _announce(desk, fight, slot, side, tuple(acting))
        if slot not in names:
            shaken.on_turns_begun(desk, fight, slot, acting)


def _whose_turn(
    desk: Desk, fight: Fight, order: Order | None, bout: Bout
) -> tuple[str, Mapping[FigureId, TurnKey], Side | None]:
    """The slot that the tracker is in, who acts in it, and whose phase it is if it is a side's."""
    bands = {c.id: band_of(desk.state, c, order) for c in fight.combatants} if order else {}
    band = bands.get(fight.current or "", "neutral")
    if not order or band == "neutral":
        round_key = f"{fight.id}/{bout.serial}/{fight.round}"
        return (
            f"{round_key}/{min(fight.acting, default='')}",
            {f: f"{round_key}/{f}" for f in fight.acting},
            None,
        )
    number = 2 * fight.round + {"winners": -2, "foes": -1, "heroes": 0}[band]
    slot, opening = (
        f"{fight.id}/{bout.serial}/phase {number}",
        band == "winners" and fight.round <= order.round,
    )
    members = (band,) if opening or band == "foes" else ("winners", "heroes")
    acting = {c.figure: f"{slot}/{c.figure}" for c in fight.combatants if bands[c.id] in members}
    # A latecomer joins its side's next phase. The winners can still be corrected.
    return slot, acting if opening else bout.slots.get(slot, acting), "foes" if band == "foes" else "heroes"


def _announce(desk: Desk, fight: Fight, slot: str, side: Side, figures: tuple[FigureId, ...]) -> None:
    if any(phase.slot == slot for phase in desk.ledger.standing(Phase)):
        return
    acting = tuple(f.who for key in figures if (f := desk.state.figure(key)) and not f.taken_out)
    audience = GM_ONLY if acting and all(who.hidden for who in acting) else None
    order = desk.ledger.orders[fight.id]
    opening = slot.endswith(f"phase {2 * order.round - 2}")
    phase = Phase(
        opening=opening,
        fight=fight.id,
        slot=slot,
        round=fight.round,
        side=side,
        figures=acting,
        audience=audience,
    )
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
