"""Keeping a tracker in the sides' order, without crossing the game system or the turns that were taken."""

from collections.abc import Mapping, Sequence

from savage_rules.board import Combatant, Fight
from savage_rules.engine.audience import GM_ONLY, audience_for
from savage_rules.engine.effects import SetInitiative
from savage_rules.engine.ledger import Order, StartedFight, WarnedOnce
from savage_rules.engine.replies import Notice
from savage_rules.engine.transaction import Transaction
from savage_rules.features.turns.initiative import has_our_number, is_in_bands, misgrouped, tracker_numbers
from savage_rules.features.turns.phases import whose_turn
from savage_rules.record import replace

_HELD, _MISGROUPED = "system_hold", "left_group"


def is_round_unordered(transaction: Transaction, fight: Fight, order: Order) -> bool:
    """Say whether turns were taken in this round before it could be put in order, as they are in an outage.

    Such a round is finished as it began, a combatant at a time, so that nobody gains a turn or loses one.
    """
    started = transaction.ledger.bouts.get(fight.id)
    if not started or fight.round <= order.round or fight.awaiting_round:
        return False
    subject = f"{fight.id}/{started.serial}/{fight.round}"
    if (
        started.round < fight.round
        and fight.place_of(fight.current) > fight.place_of(_first_up(transaction, fight.combatants))
        and not is_in_bands(transaction.state, fight, order)
    ):
        transaction.tell_gm_once("unordered_round", subject, number=str(fight.round))
    return f"unordered_round {subject}" in transaction.ledger.told


def keep_in_order(
    transaction: Transaction, fight: Fight, order: Order, *, begun: bool, corrected: bool, late: bool
) -> bool:
    """Put the tracker in order if it needs that and can take it, and say whether its mark may be believed.

    The fight may just have `begun`, or its initiative just been `corrected`. A `late` tracker is left alone.
    """
    if fight.turnover:
        # Numbers that are written now would leave swade 6 nothing to wait for, and it would wait for good.
        return False
    started, numbers = (
        transaction.ledger.bouts.get(fight.id),
        tracker_numbers(transaction.state, fight, order),
    )
    displaced = _displaced(transaction, fight, order)
    in_order = is_in_bands(transaction.state, fight, order) and not any(displaced.values())
    if corrected:
        in_order &= all(c.initiative == numbers[c.id] for c in fight.combatants)
    by_number = sorted(fight.combatants, key=lambda c: -numbers[c.id])
    if in_order:
        _forget_told(transaction, fight)

    if fight.awaiting_round:
        believed, write, current = False, not _is_being_dealt(fight), None
    elif not started:
        believed, write, current = False, not in_order, None
    elif started.round < fight.round:
        current = _first_up(transaction, fight.combatants if in_order else by_number)
        believed = in_order and (late or not _is_astray(fight, order, current, begun=begun))
        write = not believed and (corrected or not _is_being_dealt(fight))
    elif in_order or _has_moved_on(transaction, fight, order):
        believed, write, current = True, not in_order, fight.current
    else:
        believed, write, current = False, True, _who_is_up(transaction, fight, order, started, by_number)
        if not late and current != fight.mark and not _is_acting(fight, started):
            transaction.write(Notice(what="mark_put_back", audience=GM_ONLY))

    if write and not late:
        _tell_displaced(transaction, fight, displaced)
        transaction.effects.append(
            SetInitiative(
                fight=fight.id,
                by_combatant=numbers,
                current=current,
                off_hold=tuple(c.id for c in displaced[_HELD]),
                out_of_group=tuple(c.id for c in displaced[_MISGROUPED]),
            )
        )
    return believed


def _is_being_dealt(fight: Fight) -> bool:
    """Say whether the system has cards still to deal, which would land on top of our numbers."""
    undealt = any(c.initiative is None and not c.defeated for c in fight.combatants)
    return fight.deals_cards and undealt and not fight.stalled


def _is_astray(fight: Fight, order: Order, top: str | None, *, begun: bool) -> bool:
    """Say whether the mark of a round that we have not followed yet must go to the top."""
    if not begun and (fight.deals_cards or fight.round <= order.round):
        return fight.current != top
    # With no deal or correction behind it, a mark that is further down was moved there by the table.
    return fight.place_of(fight.current) < fight.place_of(top)


def _has_moved_on(transaction: Transaction, fight: Fight, order: Order) -> bool:
    """Say whether the mark rests on one whom we placed, though a latecomer or some other is out of place.

    The top does not count, since the system puts the mark there whenever it has dealt a card.
    """
    place = fight.place_of(fight.current)
    return place > 0 and has_our_number(transaction.state, fight.combatants[place], order)


def _first_up(transaction: Transaction, combatants: Sequence[Combatant]) -> str | None:
    """Find the first of them who is not down, since Foundry may skip those who are."""

    def is_down(combatant: Combatant) -> bool:
        figure = transaction.state.figure(combatant.figure)
        return combatant.defeated or bool(figure and figure.taken_out)

    return min(combatants, key=is_down).id if combatants else None


def _is_acting(fight: Fight, started: StartedFight) -> bool:
    return any(c.id == fight.mark and c.figure in started.acting for c in fight.combatants)


def _who_is_up(
    transaction: Transaction,
    fight: Fight,
    order: Order,
    started: StartedFight,
    by_number: Sequence[Combatant],
) -> str | None:
    """Find where the mark must go. A correction that moves its combatant must not end the phase."""
    for key in (fight.mark, *(c.id for c in by_number)):
        if whose_turn(transaction.state, replace(fight, current=key), order, started)[0] == started.slot:
            return key
    return _first_up(transaction, by_number) if _is_acting(fight, started) else fight.mark


def _displaced(transaction: Transaction, fight: Fight, order: Order) -> Mapping[str, Sequence[Combatant]]:
    """List those whom the system would sort away from their side whatever their number, by the reason."""
    return {
        _HELD: [c for c in fight.combatants if c.on_hold],
        _MISGROUPED: misgrouped(transaction.state, fight, order),
    }


def _tell_displaced(
    transaction: Transaction, fight: Fight, displaced: Mapping[str, Sequence[Combatant]]
) -> None:
    """Tell of each once, however often the tracker is reported before it has been put right."""
    for what, combatants in displaced.items():
        for combatant in combatants:
            key, figure = (
                f"displaced {fight.id} {what} {combatant.id}",
                transaction.state.figure(combatant.figure),
            )
            if figure and key not in transaction.ledger.told:
                audience = audience_for(figure) if what == _HELD else GM_ONLY
                transaction.write(WarnedOnce(keys=(key,)))
                transaction.write(Notice(what=what, details={"name": figure.name}, audience=audience))


def _forget_told(transaction: Transaction, fight: Fight) -> None:
    if keys := sorted(key for key in transaction.ledger.told if key.startswith(f"displaced {fight.id} ")):
        transaction.write(WarnedOnce(keys=tuple(keys), forget=True))
