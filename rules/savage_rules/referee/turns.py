"""Following the combat trackers."""

from savage_rules.board import Fight
from savage_rules.referee import idle, offers
from savage_rules.referee.desk import Desk
from savage_rules.referee.ledger import Bout, BoutOver
from savage_rules.referee.rulings import FreeAttack


def follow_trackers(desk: Desk) -> None:
    fights = desk.state.board.fights
    for fight_id in list(desk.ledger.bouts):
        if fight_id not in fights or not fights[fight_id].round:
            _end(desk, fight_id)
    for fight in fights.values():
        if fight.round:
            _follow(desk, fight)


def _follow(desk: Desk, fight: Fight) -> None:
    """A turn's key depends only on its place in the fight, so winding back finds its rulings again."""
    known = desk.ledger.bouts.get(fight.id)
    serial = known.serial if known else desk.ledger.bout_count + 1
    acting = {figure: f"{fight.id}/{serial}/{fight.round}/{figure}" for figure in fight.acting}
    if known and known.acting == acting:
        return
    if not known:
        idle.tell_afresh(desk)
    desk.write(Bout(fight=fight.id, serial=serial, acting=acting))
    begun = {figure: turn for figure, turn in acting.items() if not known or known.acting.get(figure) != turn}
    offers.withdraw(desk, "lapse", lambda offer: offer.on.id in begun and offer.turn != begun[offer.on.id])


def _end(desk: Desk, fight_id: str) -> None:
    def is_over(offer: FreeAttack) -> bool:
        if offer.turn:
            return offer.turn.startswith(f"{fight_id}/")
        mover = desk.state.figure(offer.on.id)
        return not mover or not desk.state.board.fight_on(mover.scene)

    offers.withdraw(desk, "lapse", is_over)
    desk.write(BoutOver(fight=fight_id))
    idle.tell_afresh(desk)
