"""Rulings on packs, weapons and specialities."""

from typing import Literal

from savage_rules.figure import Figure
from savage_rules.referee.account import turn_to_act
from savage_rules.referee.audience import User, audience_of_sheet
from savage_rules.referee.commands import DescribeWeapon, DropPack, ReloadWeapon, SetPack, SetSpecialities
from savage_rules.referee.desk import Desk, Refused, require_range, require_rule
from savage_rules.referee.kit import kit_key, pack_weight
from savage_rules.referee.rulings import Kit, KitChange, Reload, TurnKey
from savage_rules.sheet import LONGEST_REACH

_HEAVIEST_PACK = 10_000


def set_pack(desk: Desk, user: User, command: SetPack) -> None:
    require_rule(desk.rules.load.enabled, "load.enabled")
    require_range(command.weight, 0, _HEAVIEST_PACK)
    _note(desk, desk.own_figure(user, command.figure), "pack", command.weight)


def drop_pack(desk: Desk, user: User, command: DropPack) -> None:
    require_rule(desk.rules.load.enabled, "load.enabled")
    figure = desk.own_figure(user, command.figure)
    if command.dropped and not pack_weight(figure, desk.ledger.kit):
        raise Refused("no_pack", name=figure.name)
    if bool(desk.ledger.kit.get(kit_key(figure, "dropped"))) == command.dropped:
        raise Refused("pack_dropped" if command.dropped else "pack_carried", name=figure.name)
    fight = desk.state.board.fight_on(figure.scene)
    before_initiative = not fight or (
        desk.rules.initiative.enabled
        and not fight.scripted
        and fight.round == 1
        and fight.id not in desk.ledger.orders
    )
    _note(
        desk,
        figure,
        "dropped",
        command.dropped,
        turn=None if before_initiative else _turn_for_action(desk, figure),
    )


def set_specialities(desk: Desk, user: User, command: SetSpecialities) -> None:
    require_rule(desk.rules.speciality.enabled, "speciality.enabled")
    _note(desk, desk.own_figure(user, command.figure), "specialities", command.groups, command.skill)


def describe_weapon(desk: Desk, user: User, command: DescribeWeapon) -> None:
    figure = desk.own_figure(user, command.figure)
    weapon = figure.sheet.weapon(command.weapon)
    if not weapon:
        raise Refused("unknown_weapon", name=figure.name, word=command.weapon)
    if command.group is not None:
        _note(desk, figure, "group", command.group, weapon.name)
    if command.reach is not None:
        require_range(command.reach, 0, LONGEST_REACH)
        _note(desk, figure, "reach", command.reach, weapon.name)
    if command.pump is not None:
        _note(desk, figure, "pump", command.pump, weapon.name)


def reload(desk: Desk, user: User, command: ReloadWeapon) -> None:
    require_rule(desk.rules.reload.enabled, "reload.enabled")
    figure = desk.own_figure(user, command.figure)
    loadable = [w for w in figure.sheet.weapons if w.capacity and command.weapon in (None, w.id)]
    weapon = max(loadable, key=lambda w: (w.in_hand, w.shells < w.capacity), default=None)
    if not weapon:
        raise Refused("nothing_to_reload", name=figure.name)
    if weapon.shells >= weapon.capacity:
        raise Refused("weapon_full", weapon=weapon.name)
    turn, last_turn = _turn_for_action(desk, figure), desk.ledger.last_turn.get(figure.id)
    earlier = (
        r for r in desk.ledger.standing(Reload) if r.figure.id == figure.id and r.last_turn == last_turn
    )
    if desk.state.board.fight_on(figure.scene) and any(earlier):
        raise Refused("already_reloaded", name=figure.name)
    room = weapon.capacity - weapon.shells
    loaded = min(room, desk.rules.reload.pump_shells) if weapon.pump else room
    ruling = Reload(
        figure=figure.who,
        weapon=weapon.id,
        weapon_name=weapon.name,
        before=weapon.shells,
        capacity=weapon.capacity,
        allowed=loaded,
        loaded=loaded,
        last_turn=last_turn,
        is_action=turn is not None,
        turn=turn,
        audience=audience_of_sheet(figure),
    )
    desk.issue(ruling)


def _turn_for_action(desk: Desk, figure: Figure) -> TurnKey | None:
    """Once a fight's turns have begun, an action needs the figure's own."""
    if figure.disabled_by:
        raise Refused("cannot_act", name=figure.name, why=figure.disabled_by)
    fight, turn = desk.state.board.fight_on(figure.scene), turn_to_act(desk.ledger, figure.id)
    bout = desk.ledger.bouts.get(fight.id) if fight else None
    if not turn and bout and bout.slots:
        raise Refused("not_its_turn", name=figure.name)
    return turn


def _note(
    desk: Desk,
    figure: Figure,
    field: Literal["pack", "dropped", "specialities", "group", "reach", "pump"],
    value: Kit,
    about: str = "",
    turn: TurnKey | None = None,
) -> None:
    key = kit_key(figure, field, about)
    change = KitChange(
        figure=figure.who,
        key=key,
        field=field,
        about=about,
        value=value,
        was=desk.ledger.kit.get(key),
        is_action=turn is not None,
        turn=turn,
        audience=audience_of_sheet(figure),
    )
    desk.issue(change)
