"""A turn's account of Pace and actions, always worked out afresh from the rulings that stand."""

from collections.abc import Iterator, Sequence

from savage_rules.figure import FigureId
from savage_rules.grid.diagonals import length, tidy
from savage_rules.house_rules import HouseRules
from savage_rules.modifiers import Modifier, Modifiers, named, total_of
from savage_rules.record import replace
from savage_rules.referee.desk import Desk
from savage_rules.referee.ledger import Ledger
from savage_rules.referee.rulings import (
    Action,
    Hold,
    Kept,
    KitChange,
    Move,
    Problem,
    Reload,
    Roll,
    TurnKey,
    Untargeted,
)


def tally(turn: Sequence[Kept], rules: HouseRules) -> Iterator[Move]:
    """The turn's moves, each with its cost and the running account."""
    spent: float = 0
    extra: float = 0
    diagonals, acted_since_moving = 0, False
    problems = list[Problem]()
    for ruling in turn:
        if not isinstance(ruling, Move):
            acted_since_moving |= spent > 0 and (
                roll_of_action(ruling) is not None or is_unrolled_action(ruling)
            )
            continue
        overridden = ruling.overridden
        cost = float(overridden.get("cost", _cost(ruling, diagonals)))
        if not ruling.undone:
            diagonals += ruling.walk.diagonal if ruling.walk else 0
            spent = float(overridden.get("spent", spent + cost))
            extra += ruling.running.gain if ruling.running else 0
            if cost and acted_since_moving and not rules.movement.may_split:
                problems.append("split_move")
            if is_unrolled_action(ruling):
                acted_since_moving |= spent > 0
                problems += [] if ruling.able else ["not_able"]
        # The allowance belongs to the turn, so the GM's word on it outlasts the leg that it was given on.
        if "allowance" in overridden:
            extra = float(overridden["allowance"]) - ruling.pace.walking
        allowance = ruling.pace.walking + extra
        shown: list[Problem] = ["over_pace", *problems] if spent > allowance else problems
        if "problems" in overridden and not ruling.undone:
            shown, problems, acted_since_moving = [], [], False
        yield replace(
            ruling,
            cost=tidy(cost),
            spent=tidy(spent),
            allowance=tidy(allowance),
            problems=tuple(dict.fromkeys(shown)) if rules.movement.enabled else (),
        )


def settle_turn(desk: Desk, turn: TurnKey | None) -> None:
    """Revise the moves that an override or an undo earlier in their turn has changed."""
    for move in tally(desk.ledger.of_turn(turn), desk.rules):
        desk.revise(move)


def has_acted(turn: Sequence[Kept]) -> bool:
    return _rolled(turn) + _unrolled(turn) > 0


def turn_to_act(ledger: Ledger, figure: FigureId) -> TurnKey | None:
    """Its own turn; or, once it has interrupted, the turn that it held its action from."""
    last = ledger.last_turn.get(figure)
    rulings = ledger.of_turn(last)
    is_due = any(
        isinstance(r, Hold) and r.state == "taken" and not r.undone for r in rulings
    ) and not has_acted(rulings)
    return last if is_due else ledger.turn_of(figure)


def is_running(turn: Sequence[Kept]) -> bool:
    return any(
        (isinstance(ruling, Move) and ruling.running and not ruling.undone)
        or total_of(roll_of_action(ruling) or (), "running")
        for ruling in turn
    )


def owed_by_action(turn: Sequence[Kept], rules: HouseRules) -> Modifiers:
    """What one more action in this turn must carry."""
    return _penalties(turn, max(_declared(turn, rules), _unrolled(turn) + 1), rules)


def lacks_penalty(turn: Sequence[Kept], modifiers: Modifiers, rules: HouseRules) -> bool:
    """Whether a roll is the turn's second and has no multi-action penalty. Some Edges allow that."""
    return rules.actions.enabled and _rolled(turn) > 0 and not total_of(modifiers, "multi_action")


def comes_too_late(turn: Sequence[Kept], move: Move) -> bool:
    """Whether running, or an action such as rising, follows a roll that should have paid for it."""
    key = "running" if move.running else "multi_action" if is_unrolled_action(move) else None
    return bool(key) and any(
        roll is not None and not total_of(roll, key) for roll in map(roll_of_action, turn)
    )


def carried_over(turn: Sequence[Kept], rules: HouseRules) -> Modifiers:
    """What a free attack keeps of the attacker's last turn."""
    actions = max(_declared(turn, rules), _unrolled(turn) + min(1, _rolled(turn)))
    kept: dict[str, Modifier] = {}
    for modifiers in (*map(roll_of_action, turn), _penalties(turn, actions, rules)):
        kept |= {modifier.key: modifier for modifier in modifiers or ()}
    if actions < 2:
        kept.pop("multi_action", None)
    return tuple(replace(kept[key], carried=True) for key in rules.free_attack.carry_over if key in kept)


def _penalties(turn: Sequence[Kept], actions: int, rules: HouseRules) -> Modifiers:
    return named(
        running=rules.movement.running_penalty if is_running(turn) else 0,
        multi_action=multi_action_penalty(actions, rules),
    )


def multi_action_penalty(actions: int, rules: HouseRules) -> int:
    return rules.actions.penalty * max(0, actions - 1) if rules.actions.enabled else 0


def _cost(move: Move, diagonals_before: int) -> float:
    if not move.walk:
        return move.posture.pace if move.posture else 0
    walk = move.walk
    before = length(0, diagonals_before, walk.diagonals)
    return (length(walk.straight, diagonals_before + walk.diagonal, walk.diagonals) - before) * walk.factor


def roll_of_action(ruling: Kept) -> Modifiers | None:
    """The roll's modifiers, if the ruling is an action that needed a roll."""
    match ruling:
        case Roll(undone=False, is_action=True) | Action(undone=False, declared=None, rolled=True):
            return ruling.modifiers
        case Untargeted(undone=False, answered=False):
            return ruling.roll.modifiers
        case _:
            return None


def is_unrolled_action(ruling: Kept) -> bool:
    if isinstance(ruling, Move):
        return not ruling.undone and bool(ruling.posture and ruling.posture.is_action)
    if isinstance(ruling, Action):
        return not ruling.undone and not ruling.rolled
    return isinstance(ruling, Reload | KitChange) and ruling.is_action and not ruling.undone


def _unrolled(turn: Sequence[Kept]) -> int:
    return sum(map(is_unrolled_action, turn))


def _rolled(turn: Sequence[Kept]) -> int:
    return sum(roll_of_action(ruling) is not None for ruling in turn)


def _declared(turn: Sequence[Kept], rules: HouseRules) -> int:
    """A command says how many; the penalty in a roll says at least how many."""
    declared = 0
    for ruling in turn:
        if isinstance(ruling, Action) and ruling.declared and not ruling.undone:
            declared = ruling.declared
        elif penalty := total_of(roll_of_action(ruling) or (), "multi_action"):
            declared = max(declared, 1 + penalty // rules.actions.penalty)
    return declared
