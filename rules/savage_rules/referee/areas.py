"""Areas: who is caught by a burst or a cone."""

from savage_rules import work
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
    extent, clear = desk.state.board.scenes[scene].extent, grid.squares_in_sight(source, shape)
    shape = [(x, y) for x, y in shape if not extent or (0 <= x < extent[0] and 0 <= y < extent[1])]
    squares = tuple(square for square in shape if square in clear)
    near = [figure for figure in desk.state.figures_on(scene) if level in (None, figure.place.level)]
    eyes = [figure.place for figure in near if figure.side == "heroes" and not figure.hidden]

    def as_seen(figure: Figure) -> Figure:
        """Treat a foe that no hero can see as hidden, or an area would let players search the map."""
        is_seen = figure.who.is_hero or (
            not figure.concealed and (not eyes or grid.seen_by_any(eyes, figure.place))
        )
        return figure if is_seen else replace(figure, hidden=True)

    drawn, lit = set(shape), set(squares)
    touched = [as_seen(figure) for figure in near if _overlaps(figure, drawn)]
    covered = tuple(figure.who for figure in touched if _overlaps(figure, lit))
    area = Area(
        scene=scene,
        size=command.size,
        origin=origin,
        caster=caster.who if caster else None,
        squares=squares,
        covered=covered,
        caught=covered,
        sheltered=tuple(
            Reason(who=figure.who, why="wall") for figure in touched if not _overlaps(figure, lit)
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


def _overlaps(figure: Figure, squares: set[Square]) -> bool:
    work.spend(1 + figure.place.width * figure.place.length // 8)
    return not squares.isdisjoint(figure.place.squares())
