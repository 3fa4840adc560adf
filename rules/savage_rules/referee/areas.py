"""Areas and threats: rulings that are drawn on the map."""

from collections.abc import Sequence

from savage_rules.combat.pace import pace_of
from savage_rules.combat.threats import reachable
from savage_rules.figure import Figure, Reason
from savage_rules.grid.grids import Grid
from savage_rules.grid.place import Place, Square
from savage_rules.record import replace
from savage_rules.referee import offers
from savage_rules.referee.audience import GM_ONLY, Audience, User, audience_for, reply_to
from savage_rules.referee.commands import PlaceArea, ShowArea, ShowThreats
from savage_rules.referee.desk import Desk, Refused, require_rule
from savage_rules.referee.effects import AskForSquare, Highlight
from savage_rules.referee.rulings import Area, Move, Notice, Threats
from savage_rules.sheet import LONGEST_REACH

SIZES = ("small", "medium", "large", "cone")
FARTHEST_THREATS = 24


def place_area(desk: Desk, user: User, command: PlaceArea) -> None:
    rules = desk.rules.area
    require_rule(rules.enabled, "area.enabled")
    caster = desk.own_figure(user, command.caster) if command.caster else None
    aimed_at = desk.state.figure(command.on or "")
    scene = (caster and caster.scene) or (aimed_at and aimed_at.scene) or command.scene or ""
    grid = _grid(desk, scene)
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


def show_threats(desk: Desk, user: User, command: ShowThreats) -> None:
    mover = desk.own_figure(user, command.figure)
    grid, turn = _grid(desk, mover.scene), desk.ledger.turn_of(mover.id)
    moves = [move for move in desk.ledger.of_turn(turn) if isinstance(move, Move) and not move.undone]
    left = pace_of(mover.sheet, desk.rules).walking
    if moves:
        left += moves[-1].allowance - moves[-1].pace.walking - moves[-1].spent
    left = max(0, round(left, 2))
    shown = min(left, FARTHEST_THREATS)
    figures = desk.state.figures_on(mover.scene)
    # Only the figures that its side can see shape the answer.
    eyes = [figure for figure in figures if figure.side == mover.side and not figure.hidden] or [mover]
    near = [
        f
        for f in figures
        if not f.concealed and grid.near(f.place, mover.place, int(shown) + 1 + LONGEST_REACH)
    ]
    others = [f for f in near if user.gm or any(grid.in_sight(eye.place, f.place) for eye in eyes)]
    diagonals = sum(move.walk.diagonal for move in moves if move.walk)
    safe, provoking = reachable(
        mover, shown, diagonals, others, offers.so_far(desk.ledger, turn, others), grid, desk.rules
    )
    threats = Threats(
        figure=mover.who,
        left=left,
        safe=_on_map(desk, mover, safe),
        provoking=_on_map(desk, mover, provoking),
        audience=reply_to(user),
    )
    desk.write(threats)
    desk.effects.append(
        Highlight(
            layer="threats",
            scene=mover.scene,
            squares={"safe": threats.safe, "provoking": threats.provoking},
            audience=Audience(gm=False, users=(user.id,)),
        )
    )


def _on_map(desk: Desk, mover: Figure, places: set[Place]) -> tuple[Square, ...]:
    extent = desk.state.board.scenes[mover.scene].extent
    inside = (
        p
        for p in places
        if not extent or (0 <= p.x <= extent[0] - p.width and 0 <= p.y <= extent[1] - p.length)
    )
    return tuple(sorted(place.square for place in inside))


def _grid(desk: Desk, scene: str) -> Grid:
    grid = desk.state.grid(scene)
    if not grid:
        raise Refused("unmeasured")
    return grid


def _middle(place: Place) -> Square:
    return place.x + (place.width - 1) // 2, place.y + (place.length - 1) // 2


def _overlaps(figure: Figure, squares: Sequence[Square]) -> bool:
    at = figure.place
    return any(at.x <= x < at.x + at.width and at.y <= y < at.y + at.length for x, y in squares)
