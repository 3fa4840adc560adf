"""Free-attack prompts: opening, answering and closing them."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from savage_rules import work
from savage_rules.board import FightId
from savage_rules.combat.edges import granted, grants
from savage_rules.combat.free_attacks import Provocation, TurnSoFar
from savage_rules.engine.audience import GM_ONLY, User
from savage_rules.engine.events import Event, TimersSet, TimeUp
from savage_rules.engine.ledger import Ledger
from savage_rules.engine.ruling import Act, RulingId, TurnKey
from savage_rules.engine.state import State
from savage_rules.engine.transaction import Refused, Transaction, require_owner
from savage_rules.features.attacks import attacks
from savage_rules.features.attacks.rulings import Attack
from savage_rules.features.free_attacks.commands import Answer, Provoke
from savage_rules.features.free_attacks.rulings import FreeAttack, open_offers
from savage_rules.features.movement.rulings import moves_of
from savage_rules.figure import Figure
from savage_rules.grid.place import Place
from savage_rules.record import replace

_STEPS_TO_OFFER = 800


def offer(
    transaction: Transaction,
    mover: Figure,
    provocations: Sequence[Provocation],
    path: tuple[Place, ...],
    turn: TurnKey | None,
    cause: RulingId | None = None,
) -> None:
    # Each offer is also stored with the path, and has its odds worked out for the card.
    work.spend(len(provocations) * (_STEPS_TO_OFFER + 3 * len(path) + 10 * len(provocations)))
    made = [
        transaction.issue(
            FreeAttack(
                provocation=provocation,
                on=mover.who,
                posture=mover.posture,
                path=path,
                timer=transaction.rules.prompts.timer,
                by_turn=transaction.ledger.last_turn.get(provocation.by.id),
                on_turn=transaction.ledger.last_turn.get(mover.id),
                turn=turn,
                cause=cause,
                audience=GM_ONLY if provocation.by.hidden or mover.concealed else None,
            )
        )
        for provocation in provocations
    ]
    if transaction.rules.prompts.auto_strike:
        for opened in made:
            if (
                not opened.by.owners
                and _can_strike(transaction, opened)
                and not can_extract(transaction.state, opened)
            ):
                attacks.strike(transaction, opened)


def provoke(transaction: Transaction, _user: User, command: Provoke) -> None:
    attacker, target = transaction.figure(command.figure), transaction.figure(command.target)
    attacks.require_two(attacker, target)
    if any((o.by.id, o.on.id) == (attacker.id, target.id) for o in open_offers(transaction.ledger)):
        raise Refused("already_offered", name=attacker.name)
    provocation = Provocation(by=attacker.who, by_place=attacker.place, at=target.place, trigger="gm")
    offer(transaction, target, [provocation], (target.place,), transaction.ledger.turn_of(target.id))


def answer(transaction: Transaction, user: User, command: Answer) -> None:
    for chosen in _chosen(transaction, user, command):
        require_owner(user, transaction.state.figure(chosen.by.id) or chosen.by)
        if command.strike:
            attacks.strike(transaction, chosen)
        else:
            _pass(transaction, chosen)


def on_time_up(transaction: Transaction, event: TimeUp) -> None:
    prompt = transaction.ledger.find(event.prompt.number)
    if not isinstance(prompt, FreeAttack) or not prompt.is_open or prompt.revision != event.prompt.revision:
        return
    if transaction.ledger.paused:
        return
    if transaction.rules.prompts.default_answer == "strike" and _can_strike(transaction, prompt):
        attacks.strike(transaction, replace(prompt, closed_by="timer"))
    else:
        _pass(transaction, replace(prompt, closed_by="timer"))


def on_timers_set(transaction: Transaction, event: TimersSet) -> None:
    """No new revision: the buttons already in chat stay good."""
    for prompt in open_offers(transaction.ledger):
        if prompt.timer and prompt.id in event.seconds:
            transaction.write(
                replace(prompt, timer=event.seconds[prompt.id], timer_runs=prompt.timer_runs + 1)
            )


def follow_turns(transaction: Transaction, wound_back: bool) -> None:
    """An offer lapses when its mover's next turn begins, and is back if the tracker is wound back."""
    last_turn = transaction.ledger.last_turn
    withdraw(transaction, "lapse", lambda prompt: last_turn.get(prompt.on.id) != prompt.on_turn)
    for prompt in transaction.ledger.standing(FreeAttack) if wound_back else ():
        if prompt.closed_by == "lapse" and prompt.on_turn and last_turn.get(prompt.on.id) == prompt.on_turn:
            transaction.revise(reopened(transaction.ledger, prompt))


def reopened(ledger: Ledger, prompt: FreeAttack) -> FreeAttack:
    """Open again, with no timer, unless its move or its turn has gone meanwhile."""
    move = ledger.rulings.get(prompt.cause or "")
    if move and move.undone:
        return replace(prompt, state="withdrawn", closed_by="move_undone")
    if ledger.last_turn.get(prompt.on.id) != prompt.on_turn:
        return replace(prompt, state="withdrawn", closed_by="lapse")
    return replace(prompt, state="open", closed_by="", timer=0)


def so_far(ledger: Ledger, turn: TurnKey | None, near: Sequence[Figure]) -> TurnSoFar:
    earlier = ledger.of_turn(turn)
    walks = (move.walk for move in moves_of(ledger, turn) if move.walk)
    any_first_strike = any(grants(figure.sheet, "first_strikes") for figure in near)
    first_strikes = (
        p
        for p in (ledger.standing(FreeAttack) if any_first_strike else ())
        if p.provocation.trigger == "enter"
    )
    return TurnSoFar(
        circled=Counter(enemy for walk in walks for enemy in walk.circled),
        offered=frozenset(
            (p.by.id, p.provocation.trigger)
            for p in earlier
            if isinstance(p, FreeAttack) and used_up(ledger, p)
        ),
        struck_first=Counter(
            p.by.id
            for p in first_strikes
            if p.state in ("open", "taken") and p.by_turn == ledger.last_turn.get(p.by.id)
        ),
    )


def can_extract(state: State, prompt: FreeAttack) -> bool:
    """Extraction is for slipping away, so it does nothing against First Strike. Nor against the unseen."""
    mover = state.figure(prompt.on.id)
    if not mover or not prompt.is_open or prompt.provocation.trigger == "enter" or prompt.by.hidden:
        return False
    allowed = granted(mover.sheet, "extractions", state.rules.free_attack)
    others = state.ledger.standing(FreeAttack) if allowed else []
    return allowed > sum(
        p.closed_by == "extraction" and (p.on.id, p.on_turn) == (mover.id, prompt.on_turn) for p in others
    )


def withdraw(
    transaction: Transaction, why: Literal["lapse", "gone", "cut_down"], which: Callable[[FreeAttack], bool]
) -> None:
    for prompt in open_offers(transaction.ledger):
        if which(prompt):
            transaction.revise(replace(prompt, state="withdrawn", closed_by=why))


def used_up(ledger: Ledger, prompt: FreeAttack) -> bool:
    """Whether it was the enemy's offer for the turn. It was not if its move was taken back unstruck."""
    cause = ledger.rulings.get(prompt.cause or "")
    if cause and cause.undone:
        return attack_of(ledger, prompt) is not None
    return not (prompt.undone and prompt.provocation.trigger == "gm")


def attack_of(ledger: Ledger, prompt: FreeAttack) -> Attack | None:
    return next(reversed(ledger.following(prompt.id, Attack)), None)


def _chosen(transaction: Transaction, user: User, command: Answer) -> list[FreeAttack]:
    if command.ref:
        prompt = transaction.ruling_of_kind(user, command.ref, FreeAttack)
        if not prompt.is_open:
            raise Refused("already_answered", name=prompt.by.name)
        return [prompt]
    waiting = [prompt for prompt in open_offers(transaction.ledger) if user.hears(prompt.audience)]
    if command.figure:
        figure = transaction.own_figure(user, command.figure)
        own = [prompt for prompt in waiting if prompt.by.id == figure.id]
        if not own:
            raise Refused("no_offer", name=figure.name)
        # Of the latest mover's offers, the first along its path.
        return [next(prompt for prompt in own if prompt.on.id == own[-1].on.id)]
    if not user.gm:
        raise Refused("not_allowed")
    own = [p for p in waiting if not p.by.owners and (not command.strike or _can_strike(transaction, p))]
    if not own:
        raise Refused("no_offers")
    return own


def _can_strike(transaction: Transaction, prompt: FreeAttack) -> bool:
    return attacks.bar_to(transaction.state, prompt) is None


def _pass(transaction: Transaction, prompt: FreeAttack) -> None:
    transaction.revise(replace(prompt, state="passed"))
    transaction.did(Act(what="passed", ruling=prompt.id))


def on_board_changed(transaction: Transaction, _event: Event) -> None:
    """Withdraw the offers whose attacker or mover is gone."""
    present = transaction.state.board.figures
    withdraw(transaction, "gone", lambda offer: offer.by.id not in present or offer.on.id not in present)


def on_fight_over(transaction: Transaction, fight_id: FightId) -> None:
    def is_over(offer: FreeAttack) -> bool:
        if offer.turn:
            return offer.turn.startswith(f"{fight_id}/")
        mover = transaction.state.figure(offer.on.id)
        return not mover or not transaction.state.board.fight_on(mover.scene)

    withdraw(transaction, "lapse", is_over)


def indexed(ledger: Ledger, prompt: FreeAttack) -> Ledger:
    """Keep the ledger's list of open offers, which every move asks for."""
    if prompt.is_open and prompt.id in ledger.open_offers:
        return ledger
    others = tuple(key for key in ledger.open_offers if key != prompt.id and key in ledger.rulings)
    return replace(ledger, open_offers=(*others, prompt.id) if prompt.is_open else others)
