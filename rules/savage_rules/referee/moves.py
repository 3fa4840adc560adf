"""Rulings on a token's path, and on taking it back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from savage_rules.combat.free_attacks import Stride, TurnSoFar, examine
from savage_rules.combat.pace import pace_of
from savage_rules.figure import Figure
from savage_rules.grid.grids import Grid
from savage_rules.grid.place import Place
from savage_rules.referee import idle, offers
from savage_rules.referee.account import settle_turn, tally
from savage_rules.referee.audience import GM_ONLY, Audience
from savage_rules.referee.desk import Desk
from savage_rules.referee.events import Moved, MoveUndone
from savage_rules.referee.ledger import Uncounted
from savage_rules.referee.rulings import FreeAttack, Kept, Move, Reply, TurnKey, Walk


def on_move(desk: Desk, event: Moved) -> None:
    mover = desk.state.figure(event.figure)
    if not mover or not event.steps:
        return
    grid, turn = desk.state.grid(mover.scene), desk.ledger.turn_of(mover.id)
    path = (event.origin, *(step.to for step in event.steps))
    strides = [(start, step.to) for start, step in zip(path, event.steps, strict=False) if step.how == "walk"]
    uncounted = Uncounted(figure=mover.who, why="paused", origin=path[0], to=path[-1])
    if desk.ledger.paused:
        desk.write(uncounted)
    elif not mover.has_sheet:
        desk.write(replace(uncounted, why="no_sheet"))
    elif not grid:
        desk.write(replace(uncounted, why="unmeasured"))
        warn_unmeasured(desk, mover)
    elif not strides:
        desk.write(replace(uncounted, why="forced" if event.steps[-1].how == "forced" else "teleport"))
    elif not turn:
        cause = idle.why_not_counted(desk, mover)
        desk.write(replace(uncounted, why=cause))
        idle.tell_if_it_would_provoke(desk, mover, strides, path, grid, cause)
    else:
        _walk(desk, mover, strides, path, grid, turn)


def warn_unmeasured(desk: Desk, figure: Figure) -> None:
    scene = desk.state.board.scenes.get(figure.scene)
    desk.tell_gm_once("unmeasured", figure.scene, scene=scene.name if scene else "")


def new_move(desk: Desk, figure: Figure, turn: TurnKey, of_roll: Audience | None = None) -> Move:
    """A move with nothing in it yet. An invisible hero still sees its own account."""
    secret = figure.hidden or (figure.concealed and figure.side != "heroes")
    return Move(
        figure=figure.who,
        pace=pace_of(figure.sheet, desk.rules),
        turn=turn,
        audience=GM_ONLY if secret else of_roll,
        able=not figure.disabled_by,
        measured=desk.state.grid(figure.scene) is not None,
    )


def issue_move(desk: Desk, move: Move) -> Move:
    *_, counted = tally([*desk.ledger.of_turn(move.turn), move], desk.rules)
    return desk.issue(counted, undoable=False)


def walks_of(turn: Sequence[Kept]) -> list[tuple[Move, Walk]]:
    return [(move, move.walk) for move in turn if isinstance(move, Move) and move.walk and not move.undone]


def _walk(
    desk: Desk, mover: Figure, strides: Sequence[Stride], path: tuple[Place, ...], grid: Grid, turn: TurnKey
) -> None:
    earlier = desk.ledger.of_turn(turn)
    so_far = TurnSoFar(
        circled=Counter(enemy for _, walk in walks_of(earlier) for enemy in walk.circled),
        offered=frozenset(
            (offer.by.id, offer.provocation.trigger)
            for offer in earlier
            if isinstance(offer, FreeAttack) and offer.closed_by != "move_undone"
        ),
    )
    passage = examine(mover, strides, desk.state.figures_on(mover.scene), so_far, grid, desk.rules)
    steps = [grid.steps(*stride) for stride in strides]
    walk = Walk(
        path=path,
        straight=sum(straight for straight, _ in steps),
        diagonal=sum(diagonal for _, diagonal in steps),
        diagonals=grid.diagonals,
        posture=mover.posture,
        factor=desk.rules.posture.stance(mover.posture).step,
        circled=passage.circled,
        spared=passage.spared,
    )
    move = issue_move(desk, replace(new_move(desk, mover, turn), walk=walk))
    seen = [place for m, w in walks_of(earlier) if m.secret == move.secret for place in w.path[:-1]]
    if not mover.taken_out:
        offers.offer(desk, mover, passage.provocations, (*seen, *path), turn, cause=move.id)
    idle.tell_if_it_would_provoke(desk, mover, strides, path, grid, None, so_far)


def on_move_undone(desk: Desk, event: MoveUndone) -> None:
    """The tabletop does not say which move it undid, so find the one that began where the token now is."""
    uncounted = desk.ledger.uncounted.get(event.figure)
    if uncounted and (uncounted.origin, uncounted.to) == (event.to, event.origin):
        return
    turn = desk.ledger.last_turn.get(event.figure)
    walks = walks_of(desk.ledger.of_turn(turn))
    first = max(
        (index for index, (_, walk) in enumerate(walks) if walk.path[0] == event.to), default=len(walks)
    )
    undone = {move.id for move, _ in walks[first:]}
    for move, _ in walks[first:]:
        desk.revise(replace(move, undone=True))
    settle_turn(desk, turn)
    for offer in desk.ledger.of_turn(turn):
        if not isinstance(offer, FreeAttack) or offer.cause not in undone:
            continue
        if offer.is_open:
            desk.revise(replace(offer, state="withdrawn", closed_by="move_undone"))
        elif (attack := offers.attack_of(desk.ledger, offer)) and not desk.ledger.paused:
            desk.write(Reply(topic="orphaned", subject=attack.id, audience=GM_ONLY))
