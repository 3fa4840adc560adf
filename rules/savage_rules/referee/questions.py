"""Commands that only ask."""

from savage_rules.grid.place import gaps
from savage_rules.referee.audience import User, reply_to
from savage_rules.referee.commands import ExportRuling, Measure, Why
from savage_rules.referee.desk import Desk, Refused
from savage_rules.referee.rulings import (
    Action,
    Distance,
    Export,
    Exportable,
    Idle,
    Move,
    Reply,
    subject_of,
)


def why(desk: Desk, user: User, command: Why) -> None:
    if command.ref:
        desk.write(Reply(topic="why", subject=desk.ruling(user, command.ref).id, audience=reply_to(user)))
        return
    leg = next(reversed(desk.ledger.trails.get(command.figure or "", ())), None)
    if leg and leg.uncounted and user.sees(leg.figure):
        desk.write(Reply(topic="why_uncounted", subject=command.figure, audience=reply_to(user)))
        return
    # Anyone may ask why a move that they watched gave no prompt, though not what it cost.
    move = desk.ledger.rulings.get((leg and leg.ruling) or "")
    if isinstance(move, Move) and not move.undone and (user.hears(move.audience) or not move.concealed):
        desk.write(Reply(topic="why", subject=move.id, audience=reply_to(user)))
        return
    heard = [
        ruling
        for ruling in desk.ledger.latest_first()
        if (user.gm or user.hears(ruling.audience)) and not isinstance(ruling, Action | Idle)
    ]
    if command.figure:
        heard = [ruling for ruling in heard if (who := subject_of(ruling)) and who.id == command.figure]
    if not heard:
        raise Refused("nothing_to_explain")
    desk.write(Reply(topic="why", subject=heard[0].id, audience=reply_to(user)))


def measure(desk: Desk, user: User, command: Measure) -> None:
    one, other = desk.state.figure(command.figure), desk.state.figure(command.target)
    if not one or not other:
        raise Refused("figure_gone")
    if one.scene != other.scene:
        raise Refused("other_scene", name=other.name)
    grid = desk.state.grid(one.scene)
    if not grid:
        raise Refused("unmeasured")
    distance = Distance(
        figure=one.who,
        target=other.who,
        squares=grid.distance(one.place, other.place),
        gaps=gaps(one.place, other.place),
        diagonals=grid.diagonals,
        adjacent=grid.adjacent(one.place, other.place),
        in_sight=grid.in_sight(one.place, other.place),
        audience=reply_to(user),
    )
    desk.write(distance)


def export(desk: Desk, user: User, command: ExportRuling) -> None:
    latest = (ruling for ruling in desk.ledger.latest_first() if isinstance(ruling, Exportable))
    ruling = desk.ruling(user, command.ref) if command.ref else next(latest, None)
    if not ruling:
        raise Refused("nothing_fits")
    if not isinstance(ruling, Exportable):
        raise Refused("not_exportable", number=ruling.number, kind=ruling.kind)
    desk.write(Export(ruling=ruling.id, user=user.id, anonymous=command.anonymous, audience=reply_to(user)))
