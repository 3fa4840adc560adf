"""The sides' phases: which one a tracker is in, and the cards that announce them."""

from collections.abc import Collection, Mapping

from savage_rules.board import Fight
from savage_rules.engine.audience import GM_ONLY
from savage_rules.engine.ledger import Bout, Order
from savage_rules.engine.ruling import TurnKey
from savage_rules.engine.state import State
from savage_rules.engine.transaction import Desk
from savage_rules.features.shaken.rulings import Recovery
from savage_rules.features.turns.initiative import band_of
from savage_rules.features.turns.rulings import Phase
from savage_rules.figure import FigureId, Side
from savage_rules.record import replace


def whose_turn(
    state: State, fight: Fight, order: Order | None, bout: Bout
) -> tuple[str, Mapping[FigureId, TurnKey], Side | None]:
    """Find the slot that the tracker is in, who acts in it, and whose phase it is if it is a side's."""
    bands = {c.id: band_of(state, c, order) for c in fight.combatants} if order else {}
    band = bands.get(fight.current or "", "neutral")
    if not order or band == "neutral":
        round_key = f"{fight.id}/{bout.serial}/{fight.round}"
        return (
            f"{round_key}/{min(fight.acting, default='')}",
            {f: f"{round_key}/{f}" for f in fight.acting},
            None,
        )
    slot = _slot(bout, 2 * fight.round + {"winners": -2, "foes": -1, "heroes": 0}[band])
    opening = band == "winners" and fight.round <= order.round
    members = (band,) if opening or band == "foes" else ("winners", "heroes")
    acting = {c.figure: f"{slot}/{c.figure}" for c in fight.combatants if bands[c.id] in members}
    # A latecomer joins its side's next phase. The winners can still be corrected.
    return slot, acting if opening else bout.slots.get(slot, acting), "foes" if band == "foes" else "heroes"


def announce(desk: Desk, fight: Fight, bout: Bout, side: Side) -> None:
    """Make the card of the phase under way the fight's newest, unless it already is."""
    assert bout.slot
    phases = [phase for phase in desk.ledger.standing(Phase) if phase.fight == fight.id]
    if phases and phases[-1].slot == bout.slot:
        return
    # After winding back, this phase's old card and all that followed it give way to a new one.
    earlier = [phase.slot for phase in phases]
    for phase in phases[earlier.index(bout.slot) :] if bout.slot in earlier else ():
        desk.revise(replace(phase, undone=True))
    acting = tuple(f.who for key in bout.acting if (f := desk.state.figure(key)) and not f.taken_out)
    phase = Phase(
        opening=bout.slot == _slot(bout, 2 * desk.ledger.orders[fight.id].round - 2),
        fight=fight.id,
        slot=bout.slot,
        round=fight.round,
        side=side,
        figures=acting,
        audience=GM_ONLY if acting and all(who.hidden for who in acting) else None,
    )
    desk.issue(phase, undoable=False)


def start_over(desk: Desk, fight: Fight, bout: Bout) -> None:
    """Begin the round again for an initiative that is new or corrected, as if its phases had not been.

    Turns keep their keys, so what a figure has done in one of those phases still counts in it.
    """
    void = {_slot(bout, 2 * fight.round + step) for step in (-2, -1, 0)}
    _withdraw_cards(desk, void)
    slots = {slot: turns for slot, turns in bout.slots.items() if slot not in void}
    desk.write(replace(bout, round=fight.round - 1, acting={}, slots=slots, stepping_from=None))


def _withdraw_cards(desk: Desk, slots: Collection[str]) -> None:
    """Strike out the cards of those slots, but for a recovery card that somebody has answered."""
    answered = {ruling.cause for ruling in desk.ledger.rulings.values() if not ruling.undone}
    for phase in desk.ledger.standing(Phase):
        if phase.slot in slots:
            desk.revise(replace(phase, undone=True))
    for card in desk.ledger.standing(Recovery):
        if card.slot in slots and card.id not in answered:
            desk.revise(replace(card, undone=True))


def _slot(bout: Bout, phase: int) -> str:
    return f"{bout.fight}/{bout.serial}/phase {phase}"
