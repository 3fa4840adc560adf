"""The arguments of the commands for moving, attacking and correcting."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from savage_bridge.chat.line import (
    MOST_WORDS,
    NONE,
    Line,
    Misread,
    nearest,
    number,
    one_of,
    options,
    whole,
)
from savage_bridge.chat.scope import Scope
from savage_rules.figure import Figure, Posture, Side
from savage_rules.language.inflection import alike
from savage_rules.language.names import TRAITS, fold, trait_key, trait_slips
from savage_rules.language.vocabulary import means
from savage_rules.presets import DEFAULT_PRESET, Setting, is_removable, settings_like
from savage_rules.presets.mistakes import blank_names
from savage_rules.referee import commands
from savage_rules.referee.commands import Command
from savage_rules.referee.rulings import Hold

T = TypeVar("T")
Reader = Callable[[Line, Scope], Command]

SIDE_NAMES: dict[Side, tuple[str, ...]] = {
    "heroes": ("heroes", "hero", "friendly", "герои", "герой"),
    "foes": ("foes", "foe", "hostile", "enemy", "враги", "враг"),
    "neutral": ("neutral", "нейтральные", "нейтральный", "нейтрал"),
}
SWITCH = {True: ("on", "true", "yes", "вкл", "да"), False: ("off", "false", "no", "выкл", "нет")}


def bare(command: Command) -> Reader:
    return lambda _line, _scope: command


def ref_not_name(line: Line, scope: Scope) -> commands.Ref | None:
    """A bare number is a ruling's, unless it may be a word of a name, as in "Orc 2"."""
    return line.ref(
        bare=line.is_number() and not any(c.isdigit() for f in scope.visible.values() for c in f.name)
    )


def why(line: Line, scope: Scope) -> Command:
    if ref := line.ref(bare=True):
        return commands.Why(ref=commands.Ref(number=ref.number))
    if line or len(scope.selected) == 1:
        return commands.Why(figure=scope.figure(line.words(), scope.acting).id)
    return commands.Why()


def status(_line: Line, scope: Scope) -> Command:
    return commands.Status(scene=scope.scene)


def rules(line: Line, scope: Scope) -> Command:
    if not line:
        return commands.ShowRules()
    key, _, value = line.word().partition("=")
    key, value = fold(key), f"{value} {line.rest()}".strip().removeprefix("=").strip()
    # A line may be pasted from a rules file.
    key = "preset" if key == "extends" else f"{key}s" if key.endswith(".name") else key
    # A file's own rows may have capitals in their keys.
    key = next((known for known in scope.state.ledger.rules.settings if fold(known) == key), key)
    settings = {"preset": DEFAULT_PRESET, **settings_like(key)}
    if value and f"{key}.enabled" in settings and not is_removable(key):
        key = f"{key}.enabled"
    if not value and any(known == key or known.startswith(f"{key}.") for known in (*settings, "modifiers")):
        return commands.ShowRules(section=key)
    if is_removable(key) and fold(value) in SWITCH[False]:
        return commands.ChangeRule(key=key, value=False)
    if key not in settings:
        raise Misread("unknown_setting", word=key, **nearest(key, settings))
    setting = setting_value(key, value, settings[key])
    for typed, meant in trait_slips(key, setting):
        raise Misread("bad_setting", key=key, mistake="trait", value=typed, nearest=meant)
    for blank in blank_names(((key, setting),)):
        raise Misread("bad_setting", key=key, mistake=blank.what)
    return commands.ChangeRule(key=key, value=setting)


def side(line: Line, scope: Scope) -> Command:
    *name, last = line.words() or [line.word()]
    wanted = one_of(last, SIDE_NAMES)
    return commands.SetSide(figure=scope.figure(name).id, side=wanted)


def answer(*, strike: bool) -> Reader:
    def read(line: Line, scope: Scope) -> Command:
        if ref := ref_not_name(line, scope):
            return commands.Answer(strike=strike, ref=ref)
        name = line.words()
        if means(" ".join(name), "all"):
            return commands.Answer(strike=strike)
        waiting = [offer.by.id for offer in scope.state.open_offers() if scope.user.hears(offer.audience)]
        waiting += [held.figure.id for held in scope.state.ledger.standing(Hold) if held.state == "triggered"]
        return commands.Answer(strike=strike, figure=scope.figure(name, waiting).id)

    return read


def provoke(line: Line, scope: Scope) -> Command:
    figure, target = scope.pair(line.words())
    return commands.Provoke(figure=figure.id, target=target.id)


def export(line: Line, _scope: Scope) -> Command:
    ref = line.ref(bare=True)
    anonymous = bool(line) and one_of(line.word(), {True: ("anonymous", "anon", "анонимно")})
    return commands.ExportRuling(ref=ref, anonymous=anonymous)


def count(line: Line, _scope: Scope) -> Command:
    return commands.CountIt(ref=line.ref(bare=True))


def reveal(line: Line, _scope: Scope) -> Command:
    return commands.Reveal(ref=line.ref(bare=True))


def posture(wanted: Posture) -> Reader:
    def read(line: Line, scope: Scope) -> Command:
        return commands.TakePosture(figure=scope.figure(line.words(), scope.acting).id, posture=wanted)

    return read


def run(line: Line, scope: Scope) -> Command:
    return commands.Run(figure=scope.figure(line.words(), scope.acting).id)


def actions(line: Line, scope: Scope) -> Command:
    *name, last = line.words() or [line.word()]
    declared = whole(last)
    return commands.DeclareActions(figure=scope.figure(name, scope.acting).id, count=declared)


def distance(line: Line, scope: Scope) -> Command:
    figure, target = scope.pair(line.words())
    return commands.Measure(figure=figure.id, target=target.id)


def attack(line: Line, scope: Scope) -> Command:
    names, given = options(line.words(), keys=["weapon"], flags=["wild"])
    figure, target = scope.pair(names)
    weapon = weapon_of(figure, given["weapon"], scope) if "weapon" in given else None
    return commands.RollAttack(figure=figure.id, target=target.id, weapon=weapon, wild="wild" in given)


def target(line: Line, scope: Scope) -> Command:
    return commands.ChooseTarget(ref=line.ref(), target=scope.target(line.words()).id)


def roll(line: Line, scope: Scope) -> Command:
    figure, trait = figure_and(line.words() or [line.word()], scope, trait_of)
    return commands.RollTrait(figure=figure.id, trait=trait)


def figure_and(typed: list[str], scope: Scope, find: Callable[[Figure, str, Scope], T]) -> tuple[Figure, T]:
    """A figure, which may be left out, and then something of its own. Either may be several words."""
    errors = dict[int, Misread]()
    for cut in reversed(range(min(len(typed), MOST_WORDS + 1))):
        try:
            figure = scope.figure(typed[:cut], scope.acting)
            return figure, find(figure, " ".join(typed[cut:]), scope)
        except Misread as error:
            errors[cut] = error
    # Where a figure was named and found, the rest is what went wrong.
    for cut, mistake in errors.items():
        if cut and "figure" not in mistake.reason:
            raise mistake
    if errors[0].reason == "no_figure" and scope.has(" ".join(typed)):
        raise Misread("usage")
    # Where the rest would do for some figure, the figure is what went wrong.
    anyone = next(filter(scope.user.commands, scope.visible.values()), None)
    for cut in sorted(errors):
        with suppress(Misread):
            if anyone and "figure" in errors[cut].reason:
                find(anyone, " ".join(typed[cut:]), scope)
                break
    else:
        telling = (cut for cut, one in errors.items() if "nearest" in one.details or "choices" in one.details)
        cut = next(telling, max(errors))
    raise errors[cut]


def setting_value(key: str, typed: str, like: Setting) -> Setting:
    if key.endswith(("names", "money")):
        return tuple(filter(None, (name.strip(" \"'") for name in typed.strip("[]").split(","))))
    text = fold(typed)
    if isinstance(like, tuple):
        # In "0,5; 1; 1,5" the commas are decimal ones.
        between = r"""[\s;\[\]"']+""" if ";" in text else r"""[\s,\[\]"']+"""
        items = [item for item in re.split(between, text) if item and item not in NONE]
        return tuple(item if (value := number(item)) is None else value for item in items)
    text = text.strip("\"'“”«»")
    if isinstance(like, bool):
        return next((switch for switch, spellings in SWITCH.items() if text in spellings), text)
    value = None if isinstance(like, str) else number(text)
    return text if value is None else value


def weapon_of(figure: Figure, name: str, scope: Scope) -> str:
    _require_owner(figure, scope)
    weapons = sorted(figure.sheet.weapons, key=lambda weapon: not weapon.in_hand)
    found = [weapon for weapon in weapons if fold(name) in (fold(weapon.name), fold(weapon.id))]
    partly = [weapon for weapon in weapons if fold(name) in fold(weapon.name).split()]
    partly = partly or [w for w in weapons if any(alike(name, word) for word in (w.name, *w.name.split()))]
    if found or len(partly) == 1:
        return (found or partly)[0].id
    raise Misread("unknown_weapon", name=figure.name, word=name, **nearest(name, (w.name for w in weapons)))


def trait_of(figure: Figure, name: str, scope: Scope) -> str:
    key = trait_key(name)
    if key in TRAITS:
        return key
    _require_owner(figure, scope)
    if key in figure.sheet.traits:
        return key
    for declined in (known for known, names in TRAITS.items() if alike(name, names[1])):
        return declined
    known = [
        *(trait.name for trait in figure.sheet.traits.values()),
        *(n for t in TRAITS.values() for n in t[:2]),
    ]
    raise Misread("unknown_trait", name=figure.name, word=name, **nearest(name, filter(None, known)))


def _require_owner(figure: Figure, scope: Scope) -> None:
    """Checked before the referee does, since a suggestion would show another's sheet."""
    if not scope.user.commands(figure):
        raise Misread("not_allowed", name=figure.name)
