"""Each command to its rule."""

from typing import assert_never

from savage_rules.referee import (
    areas,
    attacks,
    bennies,
    commands,
    damage_rolls,
    escapes,
    gear,
    harm,
    held_attacks,
    holds,
    idle,
    initiative,
    offers,
    overrides,
    questions,
    reveal,
    rolls,
    shaken,
    stances,
    table,
    threats,
    trait_rolls,
    turns,
    undo,
)
from savage_rules.referee.audience import User, reply_to
from savage_rules.referee.campaign.obey import obey_between_fights
from savage_rules.referee.campaign_commands import CampaignCommand, ForGM
from savage_rules.referee.desk import Desk, Refused
from savage_rules.referee.rulings import Diagnosis, Reply

GM_COMMANDS = (
    commands.ChangeRule,
    commands.SetSide,
    commands.Pause,
    commands.Set,
    commands.Undo,
    commands.Redo,
    commands.Provoke,
    commands.CountIt,
    commands.Reveal,
    commands.MakeShaken,
    commands.RollInitiative,
    commands.FireHold,
    commands.ExportRuling,
    commands.CheckUp,
)


def obey(desk: Desk, user: User, command: commands.Command) -> None:
    if isinstance(command, (GM_COMMANDS, ForGM)) and not user.gm:
        raise Refused("not_allowed")
    if isinstance(command, CampaignCommand):
        obey_between_fights(desk, user, command)
        return
    match command:
        case commands.Unreadable():
            raise Refused(command.reason, **command.details)
        case commands.Help():
            desk.write(Reply(topic="help", subject=command.topic, audience=reply_to(user)))
        case commands.Status():
            desk.write(Reply(topic="status", subject=command.scene, audience=reply_to(user)))
        case commands.ShowRules():
            desk.write(Reply(topic="rules", subject=command.section, audience=reply_to(user)))
        case commands.CheckUp():
            desk.write(Diagnosis(findings=command.findings, audience=reply_to(user)))
        case commands.Why():
            questions.why(desk, user, command)
        case commands.ExportRuling():
            questions.export(desk, user, command)
        case commands.Measure():
            questions.measure(desk, user, command)
        case commands.ChangeRule():
            table.change_rule(desk, command)
        case commands.SetSide():
            table.set_side(desk, command)
        case commands.Pause():
            table.pause(desk, command)
        case commands.Set():
            overrides.override(desk, user, command)
        case commands.Undo():
            undo.undo(desk, user, command)
        case commands.Redo():
            undo.redo(desk)
        case commands.Answer():
            if not holds.decline(desk, user, command) and not held_attacks.strike(desk, user, command):
                offers.answer(desk, user, command)
        case commands.Provoke():
            offers.provoke(desk, command)
        case commands.CountIt():
            idle.count_it(desk, user, command)
        case commands.Reveal():
            reveal.reveal(desk, user, command)
        case commands.TakePosture():
            stances.take_posture(desk, user, command)
        case commands.Run():
            stances.run(desk, user, command)
        case commands.DeclareActions():
            stances.declare_actions(desk, user, command)
        case commands.RollAttack():
            attacks.roll_attack(desk, user, command)
        case commands.ChooseTarget():
            rolls.choose_target(desk, user, command)
        case commands.RollTrait():
            trait_rolls.roll_for(desk, user, command)
        case commands.RollDamage():
            damage_rolls.roll_damage(desk, user, command)
        case commands.Soak():
            harm.soak(desk, user, command)
        case commands.Apply():
            harm.apply(desk, user, command)
        case commands.Benny():
            bennies.benny(desk, user, command)
        case commands.MakeShaken():
            shaken.shake(desk, command)
        case commands.Unshake():
            shaken.unshake(desk, user, command)
        case commands.RollInitiative():
            initiative.roll(desk, command)
        case commands.EndPhase():
            turns.end_phase(desk, user, command)
        case commands.SetHold():
            holds.hold(desk, user, command)
        case commands.FireHold():
            holds.fire(desk, user, command)
        case commands.RollInterrupt():
            holds.interrupt(desk, user, command)
        case commands.Extract():
            escapes.extract(desk, user, command)
        case commands.PutBack():
            escapes.put_back(desk, user, command)
        case commands.PlaceArea():
            areas.place_area(desk, user, command)
        case commands.ShowArea():
            areas.show_area(desk, user, command)
        case commands.ShowThreats():
            threats.show_threats(desk, user, command)
        case commands.ReloadWeapon():
            gear.reload(desk, user, command)
        case commands.SetPack():
            gear.set_pack(desk, user, command)
        case commands.DropPack():
            gear.drop_pack(desk, user, command)
        case commands.SetSpecialities():
            gear.set_specialities(desk, user, command)
        case commands.DescribeWeapon():
            gear.describe_weapon(desk, user, command)
        case _:
            assert_never(command)
