"""Areas: who is caught by a burst or a cone."""

from collections.abc import Sequence

from savage_rules.figure import Figure, Reason
from savage_rules.grid.place import Place, Square
from savage_rules.record import replace
from savage_rules.referee.audience import GM_ONLY, User, audience_for
from savage_rules.referee.commands import PlaceArea, ShowArea
from savage_rules.referee.desk import Desk, Refused, require_rule
from savage_rules.referee.effects import AskForSquare, Highlight
from savage_rules.referee.rulings import Area, Notice

SIZES = ("small", "medium", "large", "cone")


def place_area(desk: Desk, user: User, command: PlaceArea) -> None:
    rules = desk.rules.area
    require_rule(rules.enabled, "area.enabled")
    caster = desk.own_figure(user, command.caster) if command.caster else None
    aimed_at = desk.state.figure(command.on or "")
    scene = (caster and caster.scene) or (aimed_at and aimed_at.scene) or command.scene or ""
    grid = desk.grid(scene)
    aim = _middle(aimed_at.place) if aimed_at else command.at
    if not aim:
        desk.effects.append(AskForSquare(user=user.id, size=command.size, caster=command.caster))
        return
    if caster:
        own = set(caster.place.squares())
        if aim in own:
            raise Refused("same_figure", name=caster.name)
        origin = min(own, key=lambda square: ((square[0] - aim[0]) ** 2 + (square[1] - aim[1]) ** 2, square))
        shape = [
            square
            for square in grid.cone(origin, aim, rules.cone_length, rules.cone_width)
            if square not in own
        ]
    else:
        origin, shape = aim, grid.burst(aim, getattr(rules, command.size))
    anchor = caster or aimed_at
    level = anchor.place.level if anchor else None
    source = Place(x=origin[0], y=origin[1], level=level)
    squares = tuple(square for square in shape if grid.in_sight(source, Place(x=square[0], y=square[1])))
    near = [figure for figure in desk.state.figures_on(scene) if level in (None, figure.place.level)]
    eyes = [figure for figure in near if figure.side == "heroes"]

    def as_seen(figure: Figure) -> Figure:
        """Or an area would let players search the map."""
        in_view = not eyes or any(grid.in_sight(eye.place, figure.place) for eye in eyes)
        return (
            figure
            if figure.who.is_hero or (in_view and not figure.concealed)
            else replace(figure, hidden=True)
        )

    touched = [as_seen(figure) for figure in near if _overlaps(figure, shape)]
    covered = tuple(figure.who for figure in touched if _overlaps(figure, squares))
    area = Area(
        scene=scene,
        size=command.size,
        origin=origin,
        caster=caster.who if caster else None,
        squares=squares,
        covered=covered,
        caught=covered,
        sheltered=tuple(
            Reason(who=figure.who, why="wall") for figure in touched if figure.who not in covered
        ),
        audience=audience_for(caster) if caster else None,
    )
    area = desk.issue(area)
    highlight(desk, area)
    if not area.secret and (hidden := [who.name for who in covered if who.hidden]):
        desk.write(Notice(what="hidden_caught", details={"names": ", ".join(hidden)}, audience=GM_ONLY))


def show_area(desk: Desk, user: User, command: ShowArea) -> None:
    highlight(desk, desk.ruling_of_kind(user, command.ref, Area))


def highlight(desk: Desk, area: Area) -> None:
    squares = () if area.undone else area.squares
    desk.effects.append(
        Highlight(layer="area", scene=area.scene, squares={"area": squares}, audience=area.audience)
    )


def _middle(place: Place) -> Square:
    return place.x + (place.width - 1) // 2, place.y + (place.length - 1) // 2


def _overlaps(figure: Figure, squares: Sequence[Square]) -> bool:
    at = figure.place
    return any(at.x <= x < at.x + at.width and at.y <= y < at.y + at.length for x, y in squares)
