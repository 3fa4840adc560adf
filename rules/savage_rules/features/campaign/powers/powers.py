"""Learning powers and casting them."""

from savage_rules.campaign import trappings
from savage_rules.campaign.books import KnownPower, named_row
from savage_rules.combat.weapons import WeaponChoice
from savage_rules.engine.audience import User, audience_for, audience_of_sheet
from savage_rules.engine.transaction import Refused, Transaction, row_of
from savage_rules.features.attacks import attacks
from savage_rules.features.campaign.powers.commands import CastPower, Learn
from savage_rules.features.campaign.powers.rulings import Cast, Learned
from savage_rules.features.campaign.shared.people import in_person
from savage_rules.features.trait_rolls import trait_rolls
from savage_rules.figure import Figure
from savage_rules.record import replace


def learn(transaction: Transaction, _user: User, command: Learn) -> None:
    figure, rules = in_person(transaction, command.figure), transaction.rules.trappings
    known = KnownPower(power=command.power, trapping=command.trapping)
    _require_rows(transaction, known)
    if known in transaction.ledger.campaign.mind(figure.person).powers:
        raise Refused("already_known", name=figure.name)
    source = trappings.source_of(figure.sheet, rules)
    if source and known.trapping and not trappings.suits(known.trapping, rules.sources[source]):
        raise Refused("unsuited", name=figure.name, source=source, trapping=known.trapping)
    learned = Learned(
        figure=figure.who,
        person=figure.person,
        known=known,
        spell=trappings.spell_of(known, rules),
        source=named_row(source, rules.sources) if source else None,
        audience=audience_of_sheet(figure),
    )
    transaction.issue(learned)


def cast(transaction: Transaction, user: User, command: CastPower) -> None:
    """Cast a known power. Its cost is fixed, and is paid whatever the roll."""
    caster, rules = transaction.own_figure(user, command.figure), transaction.rules.trappings
    known = _known(transaction, caster, command)
    spell, sheet = trappings.spell_of(known, rules), caster.sheet
    if spell.cost > sheet.power_points:
        raise Refused(
            "too_few_points", name=caster.name, value=str(spell.cost), points=str(sheet.power_points)
        )
    target = transaction.figure(command.target) if command.target and spell.damage else None
    if target:
        attacks.require_two(caster, target)
    source = trappings.source_of(sheet, rules)
    skill = (source and rules.sources[source].skill) or rules.skill
    casting = Cast(
        figure=caster.who,
        spell=spell,
        pool=sheet.power_pool,
        points_before=sheet.power_points,
        cost=spell.cost,
        audience=audience_for(*filter(None, [target]), of_roll=audience_of_sheet(caster)),
    )
    casting = transaction.issue(casting)
    if target:
        arms = WeaponChoice(weapon=trappings.as_weapon(known, sheet, skill, rules))
        plan = attacks.plan_attack(
            transaction.state, caster, target, arms, skill, attacks.moment_of(transaction.state, caster)
        )
        attacks.roll_plan(transaction, plan, cause=casting.id)
    else:
        roll = trait_rolls.rolled_in_turn(transaction, caster, skill)
        trait_rolls.issue_within(transaction, replace(roll, purpose="cast"), casting)


def _known(transaction: Transaction, caster: Figure, command: CastPower) -> KnownPower:
    """Find the one form of a power that the command means, among those that the caster knows."""
    forms = [
        one for one in transaction.ledger.campaign.mind(caster.person).powers if one.power == command.power
    ]
    if not forms:
        raise Refused("not_learned", name=caster.name, power=command.power)
    meant = [one for one in forms if command.trapping in (None, one.trapping)]
    if len(meant) != 1:
        choices = ", ".join(f"trapping={one.trapping or 'none'}" for one in forms)
        raise Refused("which_trapping" if meant else "other_trapping", name=caster.name, choices=choices)
    _require_rows(transaction, meant[0])
    return meant[0]


def _require_rows(transaction: Transaction, known: KnownPower) -> None:
    row_of(known.power, transaction.rules.trappings.powers)
    if known.trapping:
        row_of(known.trapping, transaction.rules.trappings.kinds)
