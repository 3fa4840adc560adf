"""Each of the campaign's commands to its rule."""

from typing import assert_never

from savage_rules.referee import campaign_commands as commands, table
from savage_rules.referee.audience import User, reply_to
from savage_rules.referee.campaign import characters, hold, madness, market, powers, ships
from savage_rules.referee.desk import Desk, require_rule
from savage_rules.referee.rulings import Reply


def obey_between_fights(desk: Desk, user: User, command: commands.CampaignCommand) -> None:
    sections = commands.sections_of(command)
    require_rule(desk.rules.has_any(sections), f"{sections[0]}.enabled")
    match command:
        case commands.ShowLedger():
            desk.write(Reply(topic="ledger", subject=command.scene, audience=reply_to(user)))
        case commands.ShowCharacter():
            figure = desk.own_figure(user, command.figure)
            desk.write(Reply(topic="character", subject=figure.id, audience=reply_to(user)))
        case commands.Expose():
            madness.expose(desk, command)
        case commands.MakeVoyage():
            madness.voyage(desk, command)
        case commands.TakeRest():
            madness.rest(desk, command)
        case commands.NameParty():
            characters.name_party(desk, command)
        case commands.ChangeMind():
            characters.change_mind(desk, command)
        case commands.DefineRow():
            table.define_row(desk, command)
        case commands.Learn():
            powers.learn(desk, command)
        case commands.CastPower():
            powers.cast(desk, user, command)
        case commands.FitShip():
            ships.fit(desk, command)
        case commands.Sail():
            ships.sail(desk, user, command)
        case commands.Arrive():
            market.arrive(desk, command)
        case commands.Correct():
            hold.correct(desk, command)
        case commands.Salvage():
            hold.salvage(desk, command)
        case commands.Unload():
            hold.unload(desk, command)
        case commands.SellHold():
            market.sell_hold(desk, user, command)
        case commands.SellItem():
            market.sell_item(desk, user, command)
        case commands.Find():
            market.find(desk, user, command)
        case commands.Buy():
            market.buy(desk, user, command)
        case _:
            assert_never(command)
