"""What becomes of damage once it is rolled: soaking it and applying it."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from savage_rules.combat import damage as rule
from savage_rules.engine.audience import GM_ONLY, User
from savage_rules.engine.command import Ref
from savage_rules.engine.events import DamageTaken
from savage_rules.engine.ledger import Ledger
from savage_rules.engine.replies import Notice
from savage_rules.engine.ruling import Act, Write
from savage_rules.engine.state import State
from savage_rules.engine.transaction import Refused, Transaction, require_rule
from savage_rules.features import bennies
from savage_rules.features.attacks.rulings import Attack
from savage_rules.features.damage.commands import Apply, Soak
from savage_rules.features.damage.rulings import Damage
from savage_rules.features.damage.verdict import judged_damage
from savage_rules.features.trait_rolls import trait_rolls
from savage_rules.features.trait_rolls.rulings import TraitRoll
from savage_rules.features.trait_rolls.verdict import successes
from savage_rules.figure import Figure
from savage_rules.record import replace

HITS = ("hit", "raise")


def soak(transaction: Transaction, user: User, command: Soak) -> None:
    if command.figure:
        transaction.own_figure(user, command.figure)
    damage = _meant(transaction, user, command.ref, command.figure, can_soak)
    target = transaction.own_figure(user, damage.on.id)
    if not can_soak(damage):
        raise Refused("nothing_to_soak", name=target.name)
    bennies.require_benny(transaction, target)
    # Only older wounds weigh on the roll.
    hits = hits_on(transaction.ledger, target.id) if damage.applied else []
    since = (write for hit in hits if hit.applied_order >= damage.applied_order for write in hit.written)
    older = target.sheet.wounds - sum(write.amount for write in since if write.what == "wounds")
    roll = trait_rolls.rolled(
        transaction, replace(target, sheet=replace(target.sheet, wounds=older)), "vigor"
    )
    transaction.revise(replace(damage, overrides_before_soak=len(damage.overrides)))
    transaction.issue(replace(roll, purpose="soak", cause=damage.id, audience=damage.audience))


def _meant(
    transaction: Transaction,
    user: User,
    ref: Ref | None,
    figure: str | None,
    is_due: Callable[[Damage], bool],
) -> Damage:
    """Left out, it is the latest that waits for this user, or else the latest."""
    theirs = (
        d
        for d in transaction.ledger.standing(Damage)
        if user.commands(d.on) and (user.gm or user.hears(d.audience))
    )
    waiting = [d.id for d in theirs if not ref and figure in (None, d.on.id) and is_due(d)]
    return transaction.ruling_of_kind(
        user, ref, Damage, lambda d: d.id in waiting if waiting else figure in (None, d.on.id)
    )


def can_soak(damage: Damage) -> bool:
    """Tell whether there are wounds that neither we nor the game system has offered a Soak for."""
    offered = damage.applied_elsewhere and (damage.total_elsewhere is None or dealt_elsewhere(damage)[0] > 0)
    return damage.stands and damage.wounds > 0 and damage.soak is None and not offered


def can_apply(damage: Damage) -> bool:
    """Tell whether it would change the sheet. After the game system's dialog, only the rest is applied."""
    if not damage.stands or damage.applied:
        return False
    if not damage.applied_elsewhere:
        return damage.shaken or damage.wounds > 0 or ends_older_shaken(damage)
    if soak_was_ignored(damage):
        return False
    wounds, shaken = dealt_elsewhere(damage)
    return damage.total_elsewhere is not None and (
        damage.wounds > wounds or (damage.shaken != shaken and (damage.shaken or damage.soak is not None))
    )


def soak_was_ignored(damage: Damage) -> bool:
    """Tell whether the game system's dialog dealt wounds that our Soak roll had already removed."""
    if not damage.soak or not damage.applied_elsewhere or damage.applied:
        return False
    return (damage.dealt if damage.total_elsewhere is None else dealt_elsewhere(damage)[0]) > damage.wounds


def dealt_elsewhere(damage: Damage) -> tuple[int, bool]:
    """Work out the wounds that the game system's dialog dealt before any Soak, and whether it left Shaken."""
    if damage.total_elsewhere is None:
        return 0, False
    toughness = rule.toughness_against(damage.sheet_toughness, damage.armor, damage.weapon_ap)
    return rule.wounds_from(
        damage.total_elsewhere, toughness, damage.was_shaken
    ), damage.total_elsewhere >= toughness


def ends_older_shaken(damage: Damage) -> bool:
    """Tell whether it lifts an earlier Shaken, as soaking every wound does."""
    return bool(
        damage.was_shaken and damage.dealt and damage.soak and not damage.wounds and not damage.shaken
    )


def apply(transaction: Transaction, user: User, command: Apply) -> None:
    require_rule(transaction.rules.damage.apply != "never", "damage.apply")
    require_rule(not transaction.rules.referee.advice_only, "referee.advice_only")
    damage = _meant(transaction, user, command.ref, None, can_apply)
    target = transaction.own_figure(user, damage.on.id)
    if not damage.stands or damage.applied or (damage.applied_elsewhere and not can_apply(damage)):
        raise Refused("already_applied" if damage.stands else "does_not_fit", number=damage.number)
    transaction.revise(as_applied(transaction.ledger, damage, target))
    transaction.did(Act(what="applied", ruling=damage.id))


def as_applied(ledger: Ledger, damage: Damage, target: Figure) -> Damage:
    """The sheet is read again: another hit may have been applied since this one was rolled."""
    earlier = sorted(
        (d for d in hits_on(ledger, target.id) if d.id != damage.id), key=lambda d: d.applied_order
    )
    was_shaken = _meets_shaken(damage, target)
    shaking = [one.id for one in earlier if one.applied and one.stands and one.shaken]
    applied = replace(
        damage,
        applied=True,
        applied_order=earlier[-1].applied_order + 1 if earlier else 1,
        was_shaken=was_shaken,
        shaken_by=shaking[-1] if was_shaken and shaking else None,
        wounds_before=target.sheet.wounds,
    )
    return judged_damage(applied)


def _meets_shaken(damage: Damage, target: Figure) -> bool:
    """Tell whether the hit finds the target Shaken. Its own Shaken, or one after its Soak, does not count."""
    if damage.applied_elsewhere:
        return damage.was_shaken
    return "shaken" in target.statuses and (damage.was_shaken or not damage.soak)


def on_statuses(transaction: Transaction, before: Figure, after: Figure, echo: bool) -> None:
    """Keep the hits that wait to be applied saying what applying them would do."""
    if ("shaken" in before.statuses) == ("shaken" in after.statuses):
        return
    # Where we apply nothing, the icon is most likely this very hit, put on by hand.
    if transaction.rules.damage.apply == "never" or transaction.rules.referee.advice_only:
        return
    for damage in hits_on(transaction.ledger, after.id):
        was_shaken = _meets_shaken(damage, after)
        if not damage.applied and was_shaken != damage.was_shaken:
            met = replace(damage, was_shaken=was_shaken, shaken_meanwhile=was_shaken and not echo)
            transaction.revise(judged_damage(met))


def hits_on(ledger: Ledger, figure: str) -> list[Damage]:
    return [damage for damage in ledger.standing(Damage) if damage.on.id == figure]


def follow_earlier_hit(transaction: Transaction, damage: Damage, more_wounds: int) -> None:
    """The hits applied after one that has changed met a different sheet."""
    counts = damage.applied and damage.stands
    left_shaken = (counts and damage.shaken) or (
        damage.was_shaken and not (counts and ends_older_shaken(damage))
    )
    for later in hits_on(transaction.ledger, damage.on.id):
        if later.applied and later.applied_order > damage.applied_order > 0:
            was_shaken = left_shaken if later.shaken_by == damage.id else later.was_shaken
            transaction.revise(
                judged_damage(
                    replace(later, was_shaken=was_shaken, wounds_before=later.wounds_before + more_wounds)
                )
            )


def on_damage_taken(transaction: Transaction, event: DamageTaken) -> None:
    """Close our Apply, but for what the system left out. If it was clicked already, tell the GM."""
    hits = [damage for damage in hits_on(transaction.ledger, event.figure) if damage.hit]
    if waiting := [damage for damage in hits if _is_waiting(transaction.ledger, damage)]:
        taken = ([damage for damage in waiting if event.total in _totals(damage)] or waiting)[-1]
        for other in waiting:
            # The icon that went on just now was the doing of the hit that has been taken.
            was_shaken = other.was_shaken and not (other is taken and other.shaken_meanwhile)
            other = replace(other, was_shaken=was_shaken, shaken_meanwhile=False)
            if other.id == taken.id:
                total = None if event.total is None else round(event.total)
                other = replace(other, applied_elsewhere=True, total_elsewhere=total)
            transaction.revise(judged_damage(other))
    elif (
        hits
        and hits[-1].applied
        and not hits[-1].applied_elsewhere
        and _is_fresh(transaction.ledger, hits[-1])
    ):
        # The statuses are now the system's as much as ours, so taking ours back must leave them.
        written = tuple(
            w if w.what in ("wounds", "bennies") else replace(w, effective=False) for w in hits[-1].written
        )
        transaction.revise(replace(hits[-1], applied_elsewhere=True, written=written))
        details = {"name": hits[-1].on.name, "number": hits[-1].number}
        transaction.write(Notice(what="applied_twice", details=details, audience=GM_ONLY))


def _is_waiting(ledger: Ledger, damage: Damage) -> bool:
    """Tell whether the game system may be applying this hit. It knows nothing of our Soak."""
    is_soaked = bool(damage.soak) and not damage.applied and _is_fresh(ledger, damage)
    return not damage.applied_elsewhere and (can_apply(damage) or is_soaked)


def _totals(damage: Damage) -> tuple[int, int]:
    """Give its total, and the total without the raise die, which the roll in chat may have lacked."""
    raise_die = damage.tries[damage.kept_try].raise_die
    return damage.total, damage.total - (raise_die.total if raise_die else 0)


def _is_fresh(ledger: Ledger, damage: Damage) -> bool:
    """Whether nobody has attacked since."""
    since = takewhile(lambda ruling: ruling.id != (damage.cause or damage.id), ledger.latest_first())
    return not any(isinstance(ruling, Attack) and not ruling.undone for ruling in since)


def follow_soak(transaction: Transaction, damage: Damage) -> None:
    rolls = transaction.ledger.following(damage.id, TraitRoll)
    transaction.revise(judged_damage(replace(damage, soak=successes(rolls[-1]) if rolls else None)))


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


def writes_of(damage: Damage, state: State) -> Iterator[Write]:
    """Yield what a hit takes from sheets. When it is overruled, what was paid to reroll it comes back."""
    if damage.stands and (spent := sum(one.benny for one in damage.tries)):
        yield Write(figure=damage.by.id, what="bennies", amount=-spent)
    if damage.applied and damage.hit and (target := state.figure(damage.on.id)):
        yield from _harm(state.ledger, damage, target)


def set_applied(transaction: Transaction, damage: Damage, _act: Act, standing: bool) -> None:
    again = as_applied(transaction.ledger, damage, transaction.figure(damage.on.id)) if standing else None
    transaction.revise(again or replace(damage, applied=False))
