"""All that the referee may ask the tabletop to change, besides showing cards."""

from savage_rules.figure import LOW_POSTURES, FigureId, Posture
from savage_rules.grid.place import Place
from savage_rules.record import record


@record
class SetStatuses:
    figure: FigureId
    on: tuple[str, ...] = ()
    off: tuple[str, ...] = ()


@record
class PutToken:
    figure: FigureId
    place: Place


Effect = SetStatuses | PutToken


def show_posture(figure: FigureId, posture: Posture) -> SetStatuses:
    return SetStatuses(
        figure=figure,
        on=tuple(low for low in LOW_POSTURES if low == posture),
        off=tuple(low for low in LOW_POSTURES if low != posture),
    )
