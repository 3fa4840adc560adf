"""The arguments of the commands for damage, initiative, holds, areas and gear."""

import re
from collections.abc import Callable

from savage_bridge.chat.line import MOST_WORDS, NONE, Line, Misread, key_for, number, one_of, options, whole
from savage_bridge.chat.readers import (
    SIDE_NAMES,
    SWITCH,
    Reader,
    figure_and,
    ref_not_name,
    trait_of,
    weapon_of,
)
from savage_bridge.chat.scope import Scope
from savage_rules.figure import FigureId
from savage_rules.language import words
from savage_rules.language.names import fold
from savage_rules.language.vocabulary import means
from savage_rules.referee import commands
from savage_rules.referee.commands import Command, Ref
from savage_rules.referee.rulings import Hold

_SIZES = {
    "small": ("small", "малый", "sbt"),
    "medium": ("medium", "средний", "mbt"),
    "large": ("large", "большой", "крупный", "lbt"),
    "cone": ("cone", "конус"),
}
_PACK_WORDS = {"drop": True, "сбросить": True, "take": False, "взять": False}
_SQUARE = re.compile(r"(?:^|\s)(-?[0-9]{1,6})\s*[,;]\s*(-?[0-9]{1,6})$")


def of_ruling(make: Callable[[Ref | None], Command]) -> Reader:
    return lambda line, _scope: make(line.ref(bare=True))


def soak(line: Line, scope: Scope) -> Command:
    ref = ref_not_name(line, scope)
    return commands.Soak(ref=ref, figure=None if ref else _figure_if_any(line, scope))


def benny(line: Line, scope: Scope) -> Command:
    ref = ref_not_name(line, scope)
    return commands.Benny(ref=ref, figure=None if ref else scope.figure(line.words(), scope.acting).id)


def extract(line: Line, scope: Scope) -> Command:
    ref = ref_not_name(line, scope)
    return commands.Extract(ref=ref, figure=None if ref else _figure_if_any(line, scope))


def shake(line: Line, scope: Scope) -> Command:
    name, given = options(line.words(), keys=["rounds"], flags=["magic"])
    rounds = whole(given["rounds"]) if "rounds" in given else None
    return commands.MakeShaken(figure=scope.figure(name).id, magic="magic" in given, rounds=rounds)


def unshake(line: Line, scope: Scope) -> Command:
    ref = line.ref()
    name, given = options(line.words(), flags=["magic", "benny"])
    figure = scope.figure(name, scope.acting)
    return commands.Unshake(figure=figure.id, magic="magic" in given, benny="benny" in given, ref=ref)


def initiative(line: Line, scope: Scope) -> Command:
    extra, given = options(line.words(), keys=["ambush", "fight"])
    if extra:
        raise Misread("usage")
    sides = {side: names for side, names in SIDE_NAMES.items() if side != "neutral"}
    ambush = one_of(given["ambush"], sides) if "ambush" in given else None
    return commands.RollInitiative(scene=scope.scene, ambush=ambush, fight=given.get("fight"))


def hold(line: Line, scope: Scope) -> Command:
    name, given = options(line.words(), keys=["action", "when"])
    if not given.get("action") or not given.get("when"):
        raise Misread("usage")
    watched = (key for key in words.WATCHED if means(given["when"], key))
    when = key_for(given["when"], words.WATCHED) or next(watched, given["when"])
    return commands.SetHold(figure=scope.figure(name, scope.acting).id, action=given["action"], when=when)


def fire(line: Line, scope: Scope) -> Command:
    ref, figure, enemy = _holder_and_enemy(line, scope)
    return commands.FireHold(ref=ref, figure=figure, enemy=enemy)


def interrupt(line: Line, scope: Scope) -> Command:
    ref, figure, enemy = _holder_and_enemy(line, scope)
    return commands.RollInterrupt(ref=ref, figure=figure, enemy=enemy)


def area(line: Line, scope: Scope) -> Command:
    if ref := line.ref():
        return commands.ShowArea(ref=ref)
    size, rest = one_of(line.word(), _SIZES), line.words()
    if square := _SQUARE.search(" ".join(rest)):
        name = " ".join(rest)[: square.start()].split()
        caster = scope.figure(name, scope.acting).id if name or size == "cone" else None
        # A burst is the same whoever casts it.
        return commands.PlaceArea(
            size=size,
            scene=scope.scene,
            caster=caster if size == "cone" else None,
            at=(int(square[1]), int(square[2])),
        )
    if size != "cone":
        return commands.PlaceArea(size=size, scene=scope.scene, on=_centre(rest, scope))
    try:
        return commands.PlaceArea(size=size, caster=scope.figure(rest, scope.acting).id, on=_targeted(scope))
    except Misread:
        figure, target = scope.pair(rest)
        return commands.PlaceArea(size=size, caster=figure.id, on=target.id)


def threats(line: Line, scope: Scope) -> Command:
    return commands.ShowThreats(figure=scope.figure(line.words(), scope.acting).id)


def reload(line: Line, scope: Scope) -> Command:
    name, given = options(line.words(), keys=["weapon"])
    figure = scope.figure(name, scope.acting)
    weapon = weapon_of(figure, given["weapon"], scope) if "weapon" in given else None
    return commands.ReloadWeapon(figure=figure.id, weapon=weapon)


def pack(line: Line, scope: Scope) -> Command:
    *name, last = line.words() or [line.word()]
    if fold(last) in _PACK_WORDS:
        return commands.DropPack(figure=scope.figure(name, scope.acting).id, dropped=_PACK_WORDS[fold(last)])
    weight = number(last)
    if weight is None:
        raise Misread("usage")
    return commands.SetPack(figure=scope.figure(name).id, weight=weight)


def speciality(line: Line, scope: Scope) -> Command:
    typed = Line(re.sub(r"\s*,\s*", ",", line.raw())).words()
    if len(typed) < 2:
        raise Misread("usage")
    errors = list[Misread]()
    for cut in reversed(range(1, min(len(typed), 2 * MOST_WORDS))):
        try:
            figure, skill = figure_and(typed[:cut], scope, trait_of)
        except Misread as error:
            errors.append(error)
            continue
        groups = (fold(group) for group in " ".join(typed[cut:]).split(","))
        return commands.SetSpecialities(
            figure=figure.id, skill=skill, groups=tuple(g for g in groups if g not in ("", *NONE))
        )
    raise errors[0]


def weapon(line: Line, scope: Scope) -> Command:
    names, given = options(line.words(), keys=["group", "reach", "pump"])
    if not names:
        raise Misread("usage")
    figure, chosen = figure_and(names, scope, weapon_of)
    if not given:
        raise Misread("nothing_given")
    group = fold(given["group"]) if "group" in given else None
    return commands.DescribeWeapon(
        figure=figure.id,
        weapon=chosen,
        group="" if group in NONE else group,
        reach=whole(given["reach"]) if "reach" in given else None,
        pump=one_of(given["pump"], SWITCH) if "pump" in given else None,
    )


def _centre(names: list[str], scope: Scope) -> FigureId | None:
    """Find the figure that a burst is aimed at. Its caster may be named before it."""
    if not names:
        return _targeted(scope)
    try:
        return scope.target(names).id
    except Misread:
        if len(names) == 1:
            raise
        return scope.pair(names)[1].id


def _figure_if_any(line: Line, scope: Scope) -> FigureId | None:
    return scope.figure(line.words()).id if line or len(scope.selected) == 1 else None


def _targeted(scope: Scope) -> FigureId | None:
    targeted = [key for key in scope.targeted if key in scope.visible]
    return targeted[0] if len(targeted) == 1 else None


def _holder_and_enemy(line: Line, scope: Scope) -> tuple[Ref | None, FigureId | None, FigureId | None]:
    ref, names = line.ref(), line.words()
    live = [
        held for held in scope.state.ledger.standing(Hold) if held.is_live and scope.user.hears(held.audience)
    ]
    figure = None
    if ref and names:
        return ref, None, scope.target(names).id
    if names:
        try:
            figure = scope.figure(names, [held.figure.id for held in live]).id
        except Misread:
            holder, enemy = scope.pair(names)
            return None, holder.id, enemy.id
    # Whoever set the trigger off is meant, rather than a token that happens to be targeted.
    meant = [
        held for held in live if (held.number == ref.number if ref else figure in (None, held.figure.id))
    ]
    return ref, figure, None if meant and meant[-1].enemy else _targeted(scope)
