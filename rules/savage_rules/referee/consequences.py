"""What follows from a ruling being made or revised, whatever the event was."""

from savage_rules.referee import harm, holds, overrides, turns, writes
from savage_rules.referee.desk import Desk
from savage_rules.referee.ledger import Ledger, RulesChosen
from savage_rules.referee.rulings import (
    Attack,
    Damage,
    Initiative,
    Interrupt,
    Kept,
    Numbered,
    SideChange,
    TraitRoll,
)


def follow_through(desk: Desk, before: Ledger) -> None:
    """The list of entries grows as it is read, until nothing more changes."""
    for entry in desk.entries:
        if isinstance(entry, Numbered) and entry is desk.ledger.rulings.get(entry.id):
            _follow(desk, entry, before.rulings.get(entry.id))
    changed = [entry for entry in desk.entries if isinstance(entry, Initiative | SideChange | RulesChosen)]
    if changed:
        rolled = {fight for fight, order in desk.ledger.orders.items() if before.orders.get(fight) != order}
        turns.follow_trackers(desk, reordered=rolled)


def _follow(desk: Desk, ruling: Kept, earlier: Kept | None) -> None:
    cause = desk.ledger.rulings.get(ruling.cause or "")
    if isinstance(ruling, Attack):
        if earlier:
            harm.follow_attack(desk, ruling)
        else:
            holds.on_attack(desk, ruling)
    elif isinstance(ruling, TraitRoll) and isinstance(cause, Damage):
        harm.follow_soak(desk, cause)
    elif isinstance(ruling, TraitRoll) and isinstance(cause, Interrupt) and not cause.undone:
        desk.revise(overrides.rejudged(desk.state, cause))
    elif isinstance(ruling, Damage):
        for soak in desk.ledger.following(ruling.id, TraitRoll):
            writes.write_out(desk, soak)
        if isinstance(earlier, Damage) and _disables(earlier) and not _disables(ruling):
            holds.restore(desk, ruling.on.id)
    if ruling.undone:
        holds.on_undone(desk, ruling.id)
    writes.write_out(desk, ruling)


def _disables(damage: Damage) -> bool:
    return any(write.what == "shaken" and write.amount > 0 and write.effective for write in damage.written)
