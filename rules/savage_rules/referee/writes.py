"""Changes to sheets.

A ruling says what it wants written as it now stands, and remembers what it has written. Only the difference
goes to the tabletop, so an override, a Soak or an undo keeps whatever else has changed on the sheet.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import cast, get_args

from savage_rules.figure import Figure
from savage_rules.record import replace
from savage_rules.referee.desk import Desk
from savage_rules.referee.effects import ChangeCounter, Counter, SetStatuses
from savage_rules.referee.harm import dealt_elsewhere, ends_older_shaken, hits_on
from savage_rules.referee.ledger import Ledger
from savage_rules.referee.rulings import Cast, Damage, Kept, Reload, Roll, Shake, TraitRoll, Write
from savage_rules.referee.verdict import FAILURES


def write_out(desk: Desk, ruling: Kept) -> None:
    done = {_key(write): write for write in ruling.written}
    wanted = {_key(write): write for write in ([] if ruling.undone else _wanted(desk, ruling))}
    written = []
    for key in {**done, **wanted}:
        old, new = done.get(key), wanted.get(key)
        if old and new and old.amount == new.amount:
            written.append(old)
        elif old and old.advised:
            written += [replace(new, advised=True)] if new else []
        elif figure := desk.state.figure(key[0]):
            change = _change_counter if key[1] in get_args(Counter) else _change_status
            if made := change(desk, ruling, figure, old, new):
                written.append(replace(made, advised=desk.rules.referee.advice_only))
    if tuple(written) != ruling.written:
        desk.revise(replace(ruling, written=tuple(written)))


def _key(write: Write) -> tuple[str, str, str | None]:
    return write.figure, write.what, write.item


def _wanted(desk: Desk, ruling: Kept) -> Iterator[Write]:
    if isinstance(ruling, Roll | Damage):
        soaked = desk.ledger.rulings.get(ruling.cause or "") if isinstance(ruling, TraitRoll) else None
        spent = sum(one.benny for one in ruling.tries) + isinstance(soaked, Damage)
        # When a hit is overruled, what was paid to soak it or to reroll it comes back.
        void = any(isinstance(one, Damage) and not one.stands for one in (ruling, soaked))
        if spent and not void:
            yield Write(figure=ruling.by.id, what="bennies", amount=-spent)
    match ruling:
        case Damage(applied=True, hit=True) if target := desk.state.figure(ruling.on.id):
            yield from _harm(desk.ledger, ruling, target)
        case TraitRoll(purpose="shaken" | "magic_shaken") if ruling.outcome not in FAILURES:
            yield Write(figure=ruling.by.id, what=ruling.purpose, amount=-1)
        case Shake():
            yield Write(figure=ruling.figure.id, what=ruling.status, amount=1 if ruling.on else -1)
            if not ruling.on:
                yield Write(figure=ruling.figure.id, what="bennies", amount=-1)
        case Cast() if ruling.cost:
            yield Write(figure=ruling.figure.id, what="power_points", amount=-ruling.cost, item=ruling.pool)
        case Reload() if ruling.loaded:
            yield Write(figure=ruling.figure.id, what="shells", amount=ruling.loaded, item=ruling.weapon)


def _harm(ledger: Ledger, damage: Damage, target: Figure) -> Iterator[Write]:
    """A Wild Card that is taken out keeps its last wound; an Extra's is recorded."""
    sheet = target.sheet
    room = max(0, sheet.most_wounds - max(0, damage.wounds_before))
    wounds_elsewhere, shaken_elsewhere = dealt_elsewhere(damage)
    dealt = max(0, damage.wounds - wounds_elsewhere)
    if wounds := min(dealt, room + (not sheet.wild_card)):
        yield Write(figure=target.id, what="wounds", amount=wounds)
    shaken_since = takewhile(lambda other: other.id != damage.id, reversed(hits_on(ledger, target.id)))
    lifts_shaken = ends_older_shaken(damage) or (shaken_elsewhere and damage.soak is not None)
    if damage.shaken or (lifts_shaken and not any(d.applied and d.shaken for d in shaken_since)):
        yield Write(figure=target.id, what="shaken", amount=1 if damage.shaken else -1)
    if dealt > room:
        yield Write(figure=target.id, what="incapacitated", amount=1)


def _change_counter(
    desk: Desk, _ruling: Kept, figure: Figure, old: Write | None, new: Write | None
) -> Write | None:
    write = new or old
    assert write
    by = (new.amount if new else 0) - (old.amount if old else 0)
    desk.effects.append(
        ChangeCounter(figure=figure.id, counter=cast(Counter, write.what), by=by, item=write.item)
    )
    return new


def _change_status(
    desk: Desk, ruling: Kept, figure: Figure, old: Write | None, new: Write | None
) -> Write | None:
    write = new or old
    assert write
    is_on = write.what in figure.statuses
    if old and old.effective and not _handed_over(desk, ruling, old):
        is_on = old.amount < 0
    before = is_on
    if new:
        is_on = new.amount > 0
    if old or is_on != before:
        on, off = ((write.what,), ()) if is_on else ((), (write.what,))
        desk.effects.append(SetStatuses(figure=figure.id, on=on, off=off))
    return new and replace(new, effective=is_on != before)


def _handed_over(desk: Desk, ruling: Kept, write: Write) -> bool:
    """Another hit that found the status already on now answers for it."""
    moot = replace(write, effective=False)
    later = takewhile(lambda other: other.id != ruling.id, desk.ledger.latest_first())
    rested_on = desk.ledger.rulings.get(ruling.shaken_by or "") if isinstance(ruling, Damage) else None
    for other in (*later, *filter(None, [rested_on])):
        if moot in other.written:
            desk.revise(replace(other, written=tuple(write if one == moot else one for one in other.written)))
            return True
    return False
