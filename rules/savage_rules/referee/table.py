"""The GM's commands about the table itself: sides, pausing and the rules in force."""

from pydantic import ValidationError

from savage_rules.presets import PRESETS, preset_settings, resolve
from savage_rules.referee.audience import GM_ONLY
from savage_rules.referee.commands import ChangeRule, Pause, SetSide
from savage_rules.referee.desk import Desk, Refused
from savage_rules.referee.ledger import Paused, RulesChosen
from savage_rules.referee.rulings import Notice, SideChange


def set_side(desk: Desk, command: SetSide) -> None:
    figure = desk.figure(command.figure)
    was = desk.ledger.sides.get(figure.id)
    desk.issue(SideChange(figure=figure.who, side=command.side, was=was, audience=GM_ONLY))


def pause(desk: Desk, command: Pause) -> None:
    desk.write(Paused(paused=command.paused))
    desk.write(Notice(what="paused" if command.paused else "resumed", audience=GM_ONLY))


def change_rule(desk: Desk, command: ChangeRule) -> None:
    """A change of preset keeps the table's own changes."""
    now, key, value = desk.ledger.rules, command.key, command.value
    if key == "preset":
        if value not in PRESETS:
            raise Refused("not_a_choice", value=str(value), choices=", ".join(PRESETS))
        chosen = RulesChosen(preset=str(value), changes=now.changes)
    else:
        changes = {**dict(now.changes), key: value}
        if preset_settings(now.preset).get(key) == value:
            del changes[key]
        chosen = RulesChosen(preset=now.preset, changes=tuple(changes.items()))
    try:
        resolve(chosen.preset, chosen.changes)
    except ValidationError as error:
        raise Refused("bad_setting", key=key, problem=error.errors()[0]["msg"]) from error
    desk.write(chosen)
    desk.write(Notice(what="rule_changed", details={"key": key}))
