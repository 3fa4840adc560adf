"""The rules in force, in plain words."""

from collections.abc import Callable, Iterator
from functools import partial

from savage_bridge.chat.render import signed, trait_name
from savage_rules.campaign.settings import CAMPAIGN_SECTIONS
from savage_rules.house_rules import FARTHEST, HouseRules, OwnModifier
from savage_rules.language import words
from savage_rules.language.translation import N_, amount_in, name_in, translate
from savage_rules.record import record
from savage_rules.settings import names_of

Translate = Callable[..., str]

_MOST_OWN_MODIFIERS = 50
_TITLES = {
    "grid": N_("Distance"),
    "movement": N_("Movement"),
    "posture": N_("Posture"),
    "actions": N_("Multi-action"),
    "free_attack": N_("Free attacks"),
    "gang_up": N_("Gang Up"),
    "attack": N_("Attacks"),
    "modifiers": N_("The table’s own modifiers"),
    "damage": N_("Damage"),
    "bennies": N_("Bennies"),
    "shaken": N_("Recovery"),
    "initiative": N_("Side initiative"),
    "hold": N_("Holding"),
    "area": N_("Areas"),
    "load": N_("Load"),
    "reload": N_("Reloading"),
    "speciality": N_("Speciality"),
    "trappings": N_("Trappings"),
    "glow": N_("Madness"),
    "crews": N_("Crew"),
    "trade": N_("Trade"),
    "prompts": N_("Prompts"),
    "cards": N_("Cards"),
    "referee": N_("The referee"),
}


@record
class Topic:
    section: str
    title: str
    on: bool | None
    """None where the section has no switch."""
    text: str


def topics(rules: HouseRules, language: str) -> list[Topic]:
    """A part of the campaign that is switched off is left out."""
    _, said = partial(translate, language), dict[str, list[str]]()
    for section, sentence in (
        *_moving(rules, _),
        *_fighting(rules, _, language),
        *_the_rest(rules, _, language),
    ):
        said.setdefault(section, []).append(sentence)
    switches = {section: getattr(getattr(rules, section), "enabled", None) for section in _TITLES}
    return [
        Topic(
            section=section,
            title=_(_TITLES[section]),
            on=on,
            text="" if on is False else " ".join(said.get(section, ())),
        )
        for section, on in switches.items()
        if on is not False or section not in CAMPAIGN_SECTIONS
    ]


def _moving(rules: HouseRules, _: Translate) -> Iterator[tuple[str, str]]:
    if rules.grid.diagonals == "scene":
        yield "grid", _("Diagonals cost what the scene says.")
    else:
        yield "grid", _("Diagonals cost {rule}.", rule=rules.grid.diagonals.replace("exact", "√2"))
    if rules.movement.may_split:
        yield "movement", _("An action may split a move.")
    else:
        yield "movement", _("You may act before and after moving, but not in between.")
    yield "movement", _("Running gives {penalty} to actions.", penalty=signed(rules.movement.running_penalty))
    if rules.movement.wounds_slow:
        yield "movement", _("Wounds lower Pace.")
    for posture in ("crouched", "prone") if rules.posture.crouching else ("prone",):
        stance = getattr(rules.posture, posture)
        yield (
            "posture",
            _(
                "{posture}: {enter} Pace to get down, {leave} to get up, steps ×{step};"
                " melee {melee}, Parry {parry}, shot at {shot} from {squares} squares.",
                posture=_(words.POSTURES[posture]).capitalize(),
                enter=stance.enter,
                leave=_("an action") if stance.leaving_is_action else stance.leave,
                step=stance.step,
                melee=signed(stance.melee),
                parry=signed(stance.parry),
                shot=signed(stance.shot_at),
                squares=rules.posture.low_target_from,
            ),
        )
    yield (
        "actions",
        _(
            "Each action beyond the first gives {penalty} to all of them.",
            penalty=signed(rules.actions.penalty),
        ),
    )
    yield (
        "load",
        _(
            "Overload takes {pace} off Pace and {running} off running.",
            pace=rules.load.pace,
            running=rules.load.running,
        ),
    )
    free = rules.free_attack
    for holds, sentence in (
        (True, _("Leaving an enemy’s zone provokes.")),
        (free.circling, _("So does a second step inside it.")),
        (free.once_per_turn, _("Each enemy gets one offer a turn.")),
        (free.reach, _("Reach widens the zone.")),
        (free.ranged_weapon_bars, _("Hands full of a ranged weapon cannot strike.")),
        (free.carry_over, _("The strike keeps the modifiers of the attacker’s last turn.")),
    ):
        if holds:
            yield "free_attack", sentence


def _fighting(rules: HouseRules, _: Translate, language: str) -> Iterator[tuple[str, str]]:
    gang_up, area = rules.gang_up, rules.area
    yield "gang_up", _("Allies around the target, less enemies, up to {cap}.", cap=signed(gang_up.cap))
    for holds, section, sentence in (
        (not gang_up.prone_counts, "gang_up", _("The prone do not count.")),
        (not gang_up.shaken_counts, "gang_up", _("The Shaken do not count.")),
        (
            gang_up.cancel_needs_attacker,
            "gang_up",
            _("An enemy cancels only if it is next to the attacker too."),
        ),
        (
            rules.damage.apply == "ask",
            "damage",
            _("It reaches the sheet when its owner or the GM applies it."),
        ),
        (rules.damage.apply == "auto", "damage", _("It reaches the sheet at once.")),
        (rules.damage.apply == "never", "damage", _("It is written to the sheet by hand.")),
        (not rules.bennies.reroll_double_ones, "bennies", _("Double 1s may not be rerolled.")),
        (rules.bennies.reroll_double_ones, "bennies", _("Even double 1s may be rerolled.")),
        (rules.shaken.magic, "shaken", _("Magical Shaken is shaken off apart from the ordinary kind.")),
    ):
        if holds:
            yield section, sentence
    penalties = " / ".join(map(signed, rules.attack.range_penalties))
    yield (
        "attack",
        _("Shots are against {tn}, at {penalties} by range.", tn=rules.attack.ranged_tn, penalties=penalties),
    )
    own = [(key, row) for key, row in rules.modifiers.items() if row.enabled]
    for key, row in own[:_MOST_OWN_MODIFIERS]:
        name, when = name_in(language, names_of(key, rules.modifiers)), "; ".join(_conditions(row, _))
        yield "modifiers", f"{name} {signed(row.value)}{f': {when}' if when else ''}."
    if len(own) > _MOST_OWN_MODIFIERS:
        yield "modifiers", _("More of them: {number}.", number=len(own) - _MOST_OWN_MODIFIERS)
    yield (
        "initiative",
        _("Heroes who beat the foes’ d{die} go first; then the sides take turns.", die=rules.initiative.die),
    )
    if rules.initiative.heroes_win_ties:
        yield "initiative", _("Heroes win ties.")
    yield (
        "hold",
        _(
            "Name an action and its trigger. Opposed {trait} decides who is first.",
            trait=trait_name(language, rules.hold.trait),
        ),
    )
    radii = f"{area.small} / {area.medium} / {area.large}"
    yield (
        "area",
        _(
            "Radii {radii}; the cone is {length} by {width}.",
            radii=radii,
            length=area.cone_length,
            width=area.cone_width,
        ),
    )
    yield (
        "reload",
        _(
            "Reloading is an action, once a round. A pump action takes {shells} at most.",
            shells=rules.reload.pump_shells,
        ),
    )
    yield (
        "speciality",
        _("A weapon outside your specialities is at {penalty}.", penalty=signed(rules.speciality.penalty)),
    )


def _the_rest(rules: HouseRules, _: Translate, language: str) -> Iterator[tuple[str, str]]:
    yield (
        "trappings",
        _("A trapping is chosen for good, and fixes the cost, damage and AP."),
    )
    yield (
        "glow",
        _(
            "Roll {trait} after a day of exposure, and every {days} days of a voyage."
            " A failure adds a level.",
            trait=trait_name(language, rules.glow.trait),
            days=rules.glow.voyage_days,
        ),
    )
    yield (
        "crews",
        _(
            "The crew’s group roll helps or hinders the captain’s {skill}.",
            skill=trait_name(language, rules.crews.skill),
        ),
    )
    if rules.glow.crew_rolls:
        yield "glow", _("The ship’s unnamed crew rolls too, as a group.")
    factors = " / ".join(amount_in(language, factor) for factor in rules.crews.voyage_factors)
    yield (
        "crews",
        _("The captain’s roll can multiply a voyage’s days: {factors}, from worst to best.", factors=factors),
    )
    yield (
        "trade",
        _(
            "The hold sells on one roll of {skill}, by the island’s market.",
            skill=trait_name(language, rules.trade.skill),
        ),
    )
    prompts = rules.prompts
    for holds, section, sentence in (
        (
            prompts.timer,
            "prompts",
            _("A free attack answers itself after {seconds} s.", seconds=prompts.timer),
        ),
        (prompts.auto_strike, "prompts", _("The GM’s figures strike at once.")),
        (rules.cards.hide_foe_numbers, "cards", _("Foes’ Parry and Toughness are kept from players.")),
        (rules.referee.advice_only, "referee", _("It only advises, and changes no sheet, token or tracker.")),
    ):
        if holds:
            yield section, sentence


def _conditions(row: OwnModifier, _: Translate) -> Iterator[str]:
    distance = (
        f"{row.min_distance}+" if row.max_distance == FARTHEST else f"{row.min_distance}–{row.max_distance}"
    )
    attacker = [
        *([] if row.attacker_side == "any" else [_(words.SIDES[row.attacker_side])]),
        *row.attacker_status,
        *row.attacker_edge,
    ]
    target = [*row.target_status, *row.target_edge]
    for holds, text in (
        (row.attack == "melee", _("in melee")),
        (row.attack == "ranged", _("at range")),
        (row.free_attack == "only", _("on free attacks")),
        (row.free_attack == "never", _("not on free attacks")),
        (row.height == "above", _("from above")),
        (row.height == "level", _("on the level")),
        (row.height == "below", _("from below")),
        (distance != "0+", _("distance {squares}", squares=distance)),
        (attacker, _("attacker: {what}", what=", ".join(attacker))),
        (target, _("target: {what}", what=", ".join(target))),
        (row.weapon or row.skill, ", ".join((*row.weapon, *row.skill))),
    ):
        if holds:
            yield text
