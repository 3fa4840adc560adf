"""What ends a free attack from the mover's side: Extraction, and being cut down on the way."""

from savage_rules.figure import Figure, FigureId
from savage_rules.record import replace
from savage_rules.referee import offers
from savage_rules.referee.audience import User
from savage_rules.referee.commands import Extract, PutBack
from savage_rules.referee.desk import Desk, Refused
from savage_rules.referee.effects import PutToken
from savage_rules.referee.harm import HITS, hits_on
from savage_rules.referee.ledger import Ledger
from savage_rules.referee.rulings import Act, Damage, FreeAttack
from savage_rules.referee.state import State


def extract(desk: Desk, user: User, command: Extract) -> None:
    """The figure named is the attacker to slip away from, or the mover."""

    def fits(prompt: FreeAttack) -> bool:
        return prompt.is_open and command.figure in (None, prompt.by.id, prompt.on.id)

    prompt = desk.ruling_of_kind(user, command.ref, FreeAttack, fits)
    mover = desk.own_figure(user, prompt.on.id)
    if not offers.can_extract(desk.state, prompt):
        raise Refused("no_extraction", name=mover.name)
    desk.revise(replace(prompt, state="withdrawn", closed_by="extraction"))
    desk.did(Act(what="extracted", ruling=prompt.id))


def on_statuses(desk: Desk, before: Figure, after: Figure) -> None:
    if before.taken_out == after.taken_out:
        return
    on_path = offers_on(desk.ledger, after.id)
    if after.taken_out:
        blow = felled_by(desk.state, after.id)
        later = on_path[on_path.index(blow) + 1 :] if blow else on_path
        offers.withdraw(desk, "cut_down", lambda prompt: prompt in later)
        return
    for prompt in on_path:
        if prompt.closed_by == "cut_down":
            desk.revise(offers.reopened(desk.ledger, prompt))


def offers_on(ledger: Ledger, mover: FigureId) -> list[FreeAttack]:
    """Those of the mover's last turn, in the order of its path."""
    turn = ledger.last_turn.get(mover)
    return [
        prompt for prompt in ledger.standing(FreeAttack) if (prompt.on.id, prompt.on_turn) == (mover, turn)
    ]


def felled_by(state: State, mover: FigureId) -> FreeAttack | None:
    """The free attack whose damage took the mover out, or a hit whose damage we did not deal."""
    figure = state.figure(mover)
    on_path = offers_on(state.ledger, mover) if figure and figure.taken_out else []
    attacks = [(prompt, offers.attack_of(state.ledger, prompt)) for prompt in on_path]
    hits = [(prompt, attack) for prompt, attack in attacks if attack and attack.outcome in HITS]
    if (
        fatal := [damage.cause for damage in hits_on(state.ledger, mover) if _took_out(damage)]
        if hits
        else []
    ):
        return next((prompt for prompt, attack in hits if attack.id == fatal[-1]), None)
    unknown = [
        p for p, attack in hits if all(d.applied_elsewhere for d in state.ledger.following(attack.id, Damage))
    ]
    return unknown[-1] if unknown else None


def can_put_back(state: State, prompt: FreeAttack) -> bool:
    mover = state.figure(prompt.on.id)
    elsewhere = mover is not None and mover.place != prompt.provocation.at and not prompt.put_back_from
    return elsewhere and felled_by(state, prompt.on.id) == prompt


def put_back(desk: Desk, user: User, command: PutBack) -> None:
    prompt = desk.ruling_of_kind(
        user, command.ref, FreeAttack, lambda prompt: can_put_back(desk.state, prompt)
    )
    mover = desk.own_figure(user, prompt.on.id)
    desk.revise(replace(prompt, put_back_from=mover.place))
    desk.effects.append(PutToken(figure=mover.id, place=prompt.provocation.at))
    desk.did(Act(what="put_back", ruling=prompt.id, place=mover.place))


def _took_out(damage: Damage) -> bool:
    return any(write.what == "incapacitated" and write.effective for write in damage.written)
