"""The GM's commands about the table itself: sides, pausing and the rules in force."""

from pydantic import ValidationError

from savage_rules.presets import PRESETS, Setting, resolve, settings_of
from savage_rules.record import replace
from savage_rules.referee.audience import GM_ONLY
from savage_rules.referee.campaign_commands import DefineRow
from savage_rules.referee.commands import ChangeRule, Pause, SetSide
from savage_rules.referee.desk import Desk, Refused
from savage_rules.referee.ledger import Paused, RulesChosen
from savage_rules.referee.rulings import Notice, Reply, SideChange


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
    if key == "preset" and value not in PRESETS:
        raise Refused("not_a_choice", value=str(value), choices=", ".join(PRESETS))
    _choose(desk, replace(now, preset=str(value)) if key == "preset" else _with(now, key, value), key)
    desk.write(Notice(what="rule_changed", details={"key": key}))


def define_row(desk: Desk, command: DefineRow) -> None:
    chosen = desk.ledger.rules
    for key, value in command.changes:
        chosen = _with(chosen, key, value)
    row = command.changes[0][0].rpartition(".")[0]
    _choose(desk, chosen, command.name)
    desk.write(Reply(topic="rules", subject=f"{row}."))


def _with(rules: RulesChosen, key: str, value: Setting) -> RulesChosen:
    """Only what differs from the preset is kept. Order matters: a row may be taken out and made anew."""
    others = tuple(
        change for change in rules.changes if change[0] != key and not change[0].startswith(f"{key}.")
    )
    is_usual = settings_of(rules.preset, others).get(key) == value
    return replace(rules, changes=others if is_usual else (*others, (key, value)))


def _choose(desk: Desk, chosen: RulesChosen, key: str) -> None:
    try:
        resolve(chosen.preset, chosen.changes)
    except ValidationError as error:
        problem = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise Refused("bad_setting", key=key, problem=problem) from error
    desk.write(chosen)
