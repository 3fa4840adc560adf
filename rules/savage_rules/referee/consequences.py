"""What follows from a ruling being made or revised, whatever the event was."""

from savage_rules.figure import DISABLING
from savage_rules.referee import damage_rolls, harm, holds, overrides, turns, writes
from savage_rules.referee.desk import Desk
from savage_rules.referee.ledger import Ledger, Paused, RulesChosen
from savage_rules.referee.rulings import (
    Attack,
    Damage,
    Hold,
    Initiative,
    Interrupt,
    Kept,
    Move,
    Numbered,
    SideChange,
    TraitRoll,
    Write,
)


def follow_through(desk: Desk, before: Ledger) -> None:
    """The list of entries grows as it is read, until nothing more changes."""
    for entry in desk.entries:
        if isinstance(entry, Numbered) and entry is desk.ledger.rulings.get(entry.id):
            _follow(desk, entry, before.rulings.get(entry.id))
    changed = [
        entry for entry in desk.entries if isinstance(entry, Initiative | SideChange | RulesChosen | Paused)
    ]
    if changed:
        rolled = {fight for fight, order in desk.ledger.orders.items() if before.orders.get(fight) != order}
        turns.follow_trackers(desk, reordered=rolled)


def _follow(desk: Desk, ruling: Kept, earlier: Kept | None) -> None:
    cause = desk.ledger.rulings.get(ruling.cause or "")
    if isinstance(ruling, Attack):
        if isinstance(earlier, Attack):
            damage_rolls.follow_attack(desk, ruling, earlier)
        if not earlier or (earlier.undone and not ruling.undone):
            holds.on_attack(desk, ruling)
    elif isinstance(ruling, TraitRoll) and isinstance(cause, Damage):
        harm.follow_soak(desk, cause)
    elif isinstance(ruling, TraitRoll) and isinstance(cause, Interrupt) and not cause.undone:
        desk.revise(overrides.rejudged(desk.state, cause))
    elif isinstance(ruling, Damage):
        for soak in desk.ledger.following(ruling.id, TraitRoll):
            writes.write_out(desk, soak)
    elif isinstance(ruling, Move) and earlier and earlier.undone and not ruling.undone:
        holds.on_walk_restored(desk, ruling)
    if ruling.undone:
        holds.on_undone(desk, ruling.id)
    if ruling.turn and desk.ledger.kinds.get(Hold.kind):
        holds.on_own_turn(desk, ruling.turn)
    writes.write_out(desk, ruling)
    written = desk.ledger.rulings[ruling.id].written
    if isinstance(ruling, Damage) and earlier:
        harm.follow_earlier_hit(desk, ruling, _wounds(written) - _wounds(ruling.written))
    lifted = [
        w for w in ruling.written if w not in written and w.effective and w.amount > 0 and w.what in DISABLING
    ]
    if lifted:
        holds.restore(desk, lifted[0].figure, {write.what for write in lifted})


def _wounds(written: tuple[Write, ...]) -> int:
    return sum(write.amount for write in written if write.what == "wounds")
