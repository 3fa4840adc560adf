"""The cards of an attack, and of one that waits for its target."""

from savage_rules.combat.attack import Defence
from savage_rules.combat.gang_up import GangUp
from savage_rules.combat.weapons import WeaponChoice
from savage_rules.engine.card import (
    Block,
    Blocks,
    Buttons,
    Card,
    Text,
)
from savage_rules.engine.card_parts import (
    button,
    head,
    is_on_board,
    labelled,
    owners,
    tools,
    undo_button,
    undone_note,
)
from savage_rules.engine.ruling import Override, Ruling
from savage_rules.engine.showing import Showing
from savage_rules.engine.state import State
from savage_rules.engine.view import UNKNOWN, View
from savage_rules.features.attacks.rulings import Attack, Untargeted
from savage_rules.features.bennies import has_benny_button
from savage_rules.features.damage.rolling import shots_left
from savage_rules.features.trait_rolls.cards import (
    SHOWING_A_ROLL,
    benny_button,
    dice_of,
    reasoning,
    roll_tools,
    trait_of_roll,
    working,
)
from savage_rules.figure import Who
from savage_rules.house_rules import HouseRules
from savage_rules.modifiers import total_of, without
from savage_rules.record import replace

_OUTCOMES = ("miss", "hit", "raise", "critical_failure")
_USUAL_FIELDS = ("other", "gang_up", "cover", "illumination", "range", "tn")
VEILED = Defence(tn=UNKNOWN, parry=UNKNOWN)


def weapon_name(choice: WeaponChoice, view: View, *, melee: bool = True) -> str:
    _, weapon = view.translate, choice.weapon
    if weapon:
        return view.name(weapon.power) if weapon.power else weapon.name
    return _("Bare hands") if melee else view.trait("shooting")


def about(attack: Attack, view: View) -> Text:
    _ = view.translate
    is_far = attack.distance is not None and (attack.distance > 1 or not attack.melee)
    parts = (
        _("Free attack") if attack.free else _("Held action") if attack.held else "",
        weapon_name(attack.arms, view, melee=attack.melee),
        trait_of_roll(attack, view),
        _("distance {squares}", squares=view.number(attack.distance or 0)) if is_far else "",
    )
    return Text(" · ".join(filter(None, parts)), "about")


def _hits_left(attack: Attack, state: State) -> int:
    can_roll = state.rules.damage.enabled and is_on_board(state, attack.by, attack.on)
    return len(shots_left(attack, state.answers_to(attack))) if can_roll else 0


def _forestalled(attack: Attack, view: View) -> Text | None:
    _ = view.translate
    said = _("This attack does not land: a held attack came first, and stopped the attacker.")
    return Text(said, "problem") if attack.forestalled else None


def card(attack: Attack, view: View) -> Card:
    _, hits = view.translate, _hits_left(attack, view.state)
    damage = button(_("Damage") + f" ×{hits}" * (hits > 1), "damage", attack, primary=True) if hits else None
    blocks = [
        head(attack, view, [attack.by, "→", attack.on]),
        about(attack, view),
        *working(attack, view, attack.gang_up),
        _forestalled(attack, view),
        Buttons([damage, benny_button(attack, view)], owners(attack.by)),
        roll_tools(attack, view, _OUTCOMES, _USUAL_FIELDS),
    ]
    return Card("attack", blocks, attack.undone)


def why(attack: Attack, view: View) -> Blocks:
    _, weapon = view.translate, attack.arms.weapon
    has_bands = weapon and weapon.bands and not attack.melee
    bands = labelled(_("Range bands"), "/".join(map(str, weapon.bands))) if weapon and has_bands else None
    return [
        about(attack, view),
        *working(attack, view, attack.gang_up),
        _forestalled(attack, view),
        reasoning(attack, view, bands),
    ]


def veiled_overrides(ruling: Ruling) -> tuple[Override, ...]:
    """Hide the values of the overrides that would give a foe's Parry or Toughness away."""
    return tuple(
        replace(o, old=UNKNOWN, new=UNKNOWN) if o.field in ("tn", "toughness") else o
        for o in ruling.overrides
    )


def _for_players(attack: Attack, rules: HouseRules) -> Attack:
    if rules.cards.hide_foe_numbers and not attack.on.is_hero and attack.defence.parry is not None:
        attack = replace(attack, overrides=veiled_overrides(attack), tn=UNKNOWN, defence=VEILED)
    if attack.gang_up and _betrays_the_hidden(attack, attack.gang_up):
        attack = replace(attack, replaced=without(attack.replaced, ["gang_up"]))
    return attack


def _betrays_the_hidden(attack: Attack, gang_up: GangUp) -> bool:
    """Tell whether only a hidden figure, which the system counts, can explain the roll's own Gang Up."""
    seen = [reason for reason in gang_up.left_out if not reason.who.hidden]
    for_it = sum(reason.who.side == attack.by.side for reason in seen)
    against_it = len(gang_up.enemies) + len(seen) - for_it + gang_up.blocked
    beyond_allies = total_of(attack.replaced, "gang_up") - len(gang_up.allies)
    return len(seen) < len(gang_up.left_out) and not -against_it <= beyond_allies <= for_it


def _candidates(roll: Untargeted, state: State) -> list[Who] | None:
    """List the targets on offer, or give None if the roll no longer waits for one."""
    if roll.answered or not is_on_board(state, roll.by):
        return None
    return [who for who in roll.candidates if is_on_board(state, who)]


def untargeted_card(roll: Untargeted, view: View) -> Card:
    _, candidates = view.translate, _candidates(roll, view.state)
    blocks: list[Block] = [head(roll, view, [roll.by, "→ ?"]), Text(dice_of(roll.roll.throw, view), "dice")]
    if roll.undone:
        blocks.append(undone_note(view))
    elif roll.answered:
        blocks.append(Text(_("The target was chosen."), "state"))
    elif candidates is not None:
        named = (button(who.name, "target", roll, f'"{who.id}"') for who in candidates)
        blocks += [
            Text(_("This attack has no target. Who was it at?"), "about"),
            Buttons([*named, button(_("The targeted token"), "target", roll)], owners(roll.by)),
            tools(undo_button(roll, view)),
        ]
    return Card("untargeted", blocks)


SHOWING: Showing[Attack] = replace(
    SHOWING_A_ROLL,
    live=lambda attack, state: (_hits_left(attack, state), has_benny_button(attack, state)),
    for_players=_for_players,
)
SHOWING_UNTARGETED = Showing(live=_candidates)
