"""Making a secret ruling public."""

from savage_rules.figure import Figure
from savage_rules.record import replace
from savage_rules.referee.audience import GM_ONLY, User
from savage_rules.referee.commands import Reveal
from savage_rules.referee.desk import Desk, Refused
from savage_rules.referee.rulings import Act, Area, Attack, Damage, FreeAttack, Kept, Roll


def can_reveal(ruling: Kept) -> bool:
    if isinstance(ruling, Roll) and ruling.within:
        return False
    return isinstance(ruling, Roll | FreeAttack | Damage | Area) and ruling.secret and not ruling.undone


def reveal(desk: Desk, user: User, command: Reveal) -> None:
    ruling = (
        desk.ruling(user, command.ref)
        if command.ref
        else next(filter(can_reveal, desk.ledger.latest_first()), None)
    )
    if not ruling:
        raise Refused("nothing_fits")
    if not can_reveal(ruling):
        raise Refused("does_not_fit", number=ruling.number)
    _publish(desk, ruling)


def on_unhidden(desk: Desk, figure: Figure) -> None:
    """Showing the token shows the strike that it has just made from hiding."""
    last = next(
        (r for r in desk.ledger.latest_first() if isinstance(r, Attack) and r.by.id == figure.id), None
    )
    if not last or not (last.free and last.by_referee and last.by.hidden and last.audience == GM_ONLY):
        return
    target, prompt = desk.state.figure(last.on.id), desk.ledger.rulings.get(last.cause or "")
    recent = prompt and prompt.turn in (None, desk.ledger.last_turn.get(last.on.id))
    if recent and target and not target.concealed and not last.undone and not desk.ledger.paused:
        _publish(desk, last)


def _publish(desk: Desk, ruling: Kept) -> None:
    """It takes the next public number, so that nobody learns how many secrets there are."""
    desk.revise(replace(ruling, audience=None, number=desk.next_number(secret=False)))
    desk.did(Act(what="revealed", ruling=ruling.id, audience=ruling.audience))
