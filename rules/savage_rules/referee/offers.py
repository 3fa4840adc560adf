"""Free-attack prompts: opening, answering and closing them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from savage_rules.combat.free_attacks import Provocation
from savage_rules.figure import Figure
from savage_rules.grid.place import Place
from savage_rules.referee import attacks
from savage_rules.referee.audience import GM_ONLY, User
from savage_rules.referee.commands import Answer, Provoke
from savage_rules.referee.desk import Desk, Refused, require_owner
from savage_rules.referee.events import TimeUp
from savage_rules.referee.ledger import Done, Ledger
from savage_rules.referee.rulings import Act, Attack, FreeAttack, RulingId, TurnKey


def offer(
    desk: Desk,
    mover: Figure,
    provocations: Sequence[Provocation],
    path: tuple[Place, ...],
    turn: TurnKey | None,
    cause: RulingId | None = None,
) -> None:
    made = [
        desk.issue(
            FreeAttack(
                provocation=provocation,
                on=mover.who,
                posture=mover.posture,
                path=path,
                timer=desk.rules.prompts.timer,
                turn=turn,
                cause=cause,
                audience=GM_ONLY if provocation.by.hidden or mover.concealed else None,
            )
        )
        for provocation in provocations
    ]
    if desk.rules.prompts.auto_strike:
        for opened in made:
            if not opened.by.owners and _can_strike(desk, opened):
                attacks.strike(desk, opened)


def provoke(desk: Desk, command: Provoke) -> None:
    attacker, target = desk.figure(command.figure), desk.figure(command.target)
    attacks.require_two(attacker, target)
    if any((o.by.id, o.on.id) == (attacker.id, target.id) for o in desk.state.open_offers()):
        raise Refused("already_offered", name=attacker.name)
    provocation = Provocation(by=attacker.who, by_place=attacker.place, at=target.place, trigger="gm")
    offer(desk, target, [provocation], (target.place,), desk.ledger.turn_of(target.id))


def answer(desk: Desk, user: User, command: Answer) -> None:
    for chosen in _chosen(desk, user, command):
        require_owner(user, desk.state.figure(chosen.by.id) or chosen.by)
        if command.strike:
            attacks.strike(desk, chosen)
        else:
            _pass(desk, chosen)


def on_time_up(desk: Desk, event: TimeUp) -> None:
    prompt = desk.ledger.find(event.prompt.number)
    if not isinstance(prompt, FreeAttack) or not prompt.is_open or prompt.revision != event.prompt.revision:
        return
    if desk.ledger.paused:
        return
    if desk.rules.prompts.default_answer == "strike" and _can_strike(desk, prompt):
        attacks.strike(desk, replace(prompt, closed_by="timer"))
    else:
        _pass(desk, replace(prompt, closed_by="timer"))


def withdraw(desk: Desk, why: Literal["lapse", "gone"], which: Callable[[FreeAttack], bool]) -> None:
    for prompt in desk.state.open_offers():
        if which(prompt):
            desk.revise(replace(prompt, state="withdrawn", closed_by=why))


def used_up(ledger: Ledger, prompt: FreeAttack) -> bool:
    """Whether it was the enemy's offer for the turn. It was not if its move was taken back unstruck."""
    cause = ledger.rulings.get(prompt.cause or "")
    if cause and cause.undone:
        return attack_of(ledger, prompt) is not None
    return not (prompt.undone and prompt.provocation.trigger == "gm")


def attack_of(ledger: Ledger, prompt: FreeAttack) -> Attack | None:
    made = (
        r for r in ledger.latest_first() if isinstance(r, Attack) and r.cause == prompt.id and not r.undone
    )
    return next(made, None)


def _chosen(desk: Desk, user: User, command: Answer) -> list[FreeAttack]:
    if command.ref:
        prompt = desk.ruling_of_kind(user, command.ref, FreeAttack)
        if not prompt.is_open:
            raise Refused("already_answered", name=prompt.by.name)
        return [prompt]
    waiting = [prompt for prompt in desk.state.open_offers() if user.hears(prompt.audience)]
    if command.figure:
        figure = desk.own_figure(user, command.figure)
        own = [prompt for prompt in waiting if prompt.by.id == figure.id]
        if not own:
            raise Refused("no_offer", name=figure.name)
        # Of the latest mover's offers, the first along its path.
        return [next(prompt for prompt in own if prompt.on.id == own[-1].on.id)]
    if not user.gm:
        raise Refused("not_allowed")
    own = [p for p in waiting if not p.by.owners and (not command.strike or _can_strike(desk, p))]
    if not own:
        raise Refused("no_offers")
    return own


def _can_strike(desk: Desk, prompt: FreeAttack) -> bool:
    return attacks.bar_to(desk.state, prompt) is None


def _pass(desk: Desk, prompt: FreeAttack) -> None:
    desk.revise(replace(prompt, state="passed"))
    desk.write(Done(act=Act(what="passed", ruling=prompt.id)))
