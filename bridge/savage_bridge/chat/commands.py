"""The `/sb` commands. Every button on a card is one of them."""

import re
from collections.abc import Iterator
from contextlib import suppress

from savage_bridge.chat import fight_readers as fight, override_readers, readers
from savage_bridge.chat.campaign_verbs import CAMPAIGN_VERBS
from savage_bridge.chat.line import FLAG_WORDS, Line, Misread, nearest, option_for
from savage_bridge.chat.scope import Scope
from savage_bridge.chat.verb import Row, Verb, verbs
from savage_rules import work
from savage_rules.language.inflection import alike
from savage_rules.language.names import fold
from savage_rules.language.translation import N_
from savage_rules.language.vocabulary import VERB_NAMES
from savage_rules.referee.commands import (
    Apply,
    CheckUp,
    Command,
    EndPhase,
    Help,
    Pause,
    PutBack,
    Redo,
    RollDamage,
    Unreadable,
)

LONGEST_COMMAND = 500

# An older module's Adjust dialog sends an empty value as a second space, and then the reason.
_EMPTY_IN_DIALOG = re.compile(r"(/sb set #S?\d+@\d+  \S+)  .*", re.DOTALL)


def _help(line: Line, scope: Scope) -> Command:
    return Help(topic=_verb(line, scope).name if line else None)


_FOR_ALL: tuple[Row, ...] = (
    ("help", "[COMMAND]", N_("Lists the commands, or explains one."), _help),
    (
        "why",
        "[#N | FIGURE]",
        N_("Shows the working behind a ruling, or why a move gave no prompt."),
        readers.why,
    ),
    ("status", "", N_("Shows the link, the rules in force and the sides."), readers.status),
    (
        "rules",
        "[KEY [VALUE]]",
        N_("Shows the rules in force. The GM may change one, or the preset."),
        readers.rules,
    ),
    (
        "strike",
        "[FIGURE | #N | all]",
        N_("Takes a free attack, or makes a held attack."),
        readers.answer(strike=True),
    ),
    (
        "pass",
        "[FIGURE | #N | all]",
        N_("Declines a free attack or a held action."),
        readers.answer(strike=False),
    ),
    ("crouch", "[FIGURE]", N_("Crouches."), readers.posture("crouched")),
    ("prone", "[FIGURE]", N_("Drops prone."), readers.posture("prone")),
    ("stand", "[FIGURE]", N_("Stands up."), readers.posture("standing")),
    ("run", "[FIGURE]", N_("Rolls the running die."), readers.run),
    ("actions", "[FIGURE] N", N_("Declares how many actions the turn has."), readers.actions),
    ("distance", "[FIGURE] [TARGET]", N_("Measures between two figures."), readers.distance),
    ("attack", "[FIGURE] [TARGET] [weapon=W] [wild]", N_("Has the referee roll an attack."), readers.attack),
    ("target", "[#N] [TARGET]", N_("Gives a target to an attack roll that had none."), readers.target),
    ("roll", "[FIGURE] TRAIT", N_("Has the referee roll a trait."), readers.roll),
    ("damage", "[#N]", N_("Rolls a hit’s damage."), fight.of_ruling(lambda ref: RollDamage(ref=ref))),
    ("soak", "[FIGURE | #N]", N_("Spends a Benny on a Soak roll."), fight.soak),
    ("apply", "[#N]", N_("Writes damage to the sheet."), fight.of_ruling(lambda ref: Apply(ref=ref))),
    ("benny", "[FIGURE | #N]", N_("Spends a Benny to reroll the figure’s last roll."), fight.benny),
    (
        "unshake",
        "[FIGURE] [magic] [benny]",
        N_("Rolls Spirit, or spends a Benny, to stop being Shaken."),
        fight.unshake,
    ),
    (
        "hold",
        "[FIGURE] action=TEXT when=moves|adjacent|sight|attacks|TEXT",
        N_("Holds an action until an enemy does that. The GM fires a trigger of free text."),
        fight.hold,
    ),
    ("interrupt", "[FIGURE] [ENEMY]", N_("Makes the opposed roll for a held action."), fight.interrupt),
    (
        "end-phase",
        "",
        N_("Steps the tracker on to the other side."),
        fight.of_ruling(lambda ref: EndPhase(ref=ref)),
    ),
    ("extract", "[ATTACKER | #N]", N_("Cancels a free attack with the Extraction Edge."), fight.extract),
    (
        "put-back",
        "[#N]",
        N_("Puts a mover back where it was cut down."),
        fight.of_ruling(lambda ref: PutBack(ref=ref)),
    ),
    (
        "area",
        "small|medium|large|cone [CASTER] [X,Y | TARGET]",
        N_("Draws an area and lists who is caught. With no aim, click the map."),
        fight.area,
    ),
    (
        "threats",
        "[FIGURE]",
        N_("Shows where a figure can still get to, and what would provoke."),
        fight.threats,
    ),
    ("reload", "[FIGURE] [weapon=W]", N_("Reloads, as an action."), fight.reload),
    (
        "pack",
        "[FIGURE] WEIGHT|drop|take",
        N_("Says how much of the load is a pack, drops it or takes it up."),
        fight.pack,
    ),
    (
        "speciality",
        "[FIGURE] SKILL GROUP,GROUP|none",
        N_("Records a skill’s specialities."),
        fight.speciality,
    ),
    (
        "weapon",
        "[FIGURE] WEAPON [group=G] [reach=N] [pump=on|off]",
        N_("Records what a weapon’s sheet has no field for."),
        fight.weapon,
    ),
)

_FOR_GM: tuple[Row, ...] = (
    ("set", "[#N] FIELD VALUE [REASON]", N_("Overrides a modifier or a result."), override_readers.override),
    (
        "undo",
        "[#N [FIELD]]",
        N_("Takes back an override or a ruling, with all that followed."),
        override_readers.undo,
    ),
    ("redo", "", N_("Restores what was last undone."), readers.bare(Redo())),
    ("provoke", "[FIGURE] [TARGET]", N_("Offers a free attack that the rules did not."), readers.provoke),
    ("count", "[#N]", N_("Lets an uncounted move provoke after all."), readers.count),
    ("reveal", "[#N]", N_("Shows a secret roll or offer to everyone."), readers.reveal),
    ("initiative", "[ambush=heroes|foes]", N_("Rolls side initiative."), fight.initiative),
    ("shake", "[FIGURE] [magic] [rounds=N]", N_("Makes a figure Shaken, without a wound."), fight.shake),
    ("fire", "[FIGURE] [ENEMY]", N_("Sets off a held action’s trigger."), fight.fire),
    ("side", "[FIGURE] heroes|foes|neutral", N_("Corrects a figure’s side."), readers.side),
    (
        "export",
        "[#N] [anonymous]",
        N_("Saves a move, free attack, attack or damage ruling as a scenario file."),
        readers.export,
    ),
    (
        "doctor",
        "",
        N_("Checks what the module assumes of Foundry, and reads back a token and the last roll."),
        readers.bare(CheckUp()),
    ),
    ("pause", "", N_("Keeps the referee silent."), readers.bare(Pause(paused=True))),
    ("resume", "", N_("Ends a pause."), readers.bare(Pause(paused=False))),
)

VERBS = verbs(*_FOR_ALL) | verbs(*_FOR_GM, gm=True) | CAMPAIGN_VERBS


def parse(text: str, scope: Scope) -> Command:
    """Read a typed line. What cannot be read becomes a command that the referee refuses."""
    try:
        with work.limited(work.BUDGET):
            return _parse(text, scope)
    except work.OverBudget:
        return Unreadable(reason="too_much_work", details={"word": text.split()[1]})


def _parse(text: str, scope: Scope) -> Command:
    verb, arguments = None, ""
    try:
        if len(text) > LONGEST_COMMAND:
            raise Misread("too_long", high=str(LONGEST_COMMAND))
        empty = _EMPTY_IN_DIALOG.fullmatch(text)
        line = Line(" ".join((empty[1] if empty else text).split()))
        if fold(line.word()) != "/sb":
            raise Misread("unknown_command", word=text, nearest="/sb help")
        verb, arguments = _verb(line or Line("help"), scope), line.text
        if verb.gm and not scope.user.gm:
            raise Misread("not_allowed")
        return _read(verb, arguments, scope)
    except Misread as error:
        if not verb or error.reason == "not_allowed":
            return Unreadable(reason=error.reason, details=error.details)
        hints = {"usage": verb.usage, **_mended(verb, arguments, scope, error)}
        return Unreadable(reason=error.reason, details=error.details | hints)


def _read(verb: Verb, arguments: str, scope: Scope) -> Command:
    line = Line(arguments)
    command = verb.read(line, scope)
    line.end()
    return command


def _verb(line: Line, scope: Scope) -> Verb:
    verb, rules = line.phrase(_verb_called), scope.state.rules
    if not verb:
        word = line.word()
        offered = [name for name, other in VERBS.items() if other.is_on(rules)]
        offered += [russian for name in offered for russian in VERB_NAMES.get(name, ())]
        raise Misread("unknown_command", word=word, **(nearest(word, offered) or {"nearest": "help"}))
    if not verb.is_on(rules):
        raise Misread("rule_off", key=f"{verb.sections[0]}.enabled")
    return verb


def _verb_called(typed: str) -> Verb | None:
    """A name of two words may be typed with a space, as in `/sb end phase`."""
    if typed.count(" ") > 1:
        return None
    called = (
        verb
        for name, verb in VERBS.items()
        for spelling in (name, *VERB_NAMES.get(name, ()))
        if (" " not in typed or "-" in spelling) and alike(typed, spelling)
    )
    return VERBS.get(fold(typed)) or next(called, None)


def _mended(verb: Verb, arguments: str, scope: Scope, error: Misread) -> dict[str, str]:
    """Suggest the line that a common slip would explain, if that one can be read."""
    for guess in _without_slips(verb, arguments.split(), error):
        with suppress(Misread):
            _read(verb, guess, scope)
            return {"nearest": f"/sb {verb.name} {guess}"}
    return {}


def _without_slips(verb: Verb, typed: list[str], error: Misread) -> Iterator[str]:
    """The slips are an option without its "=" or without its name, and the last word typed first."""
    if not typed:
        return
    keys = re.findall(r"(\w+)=", verb.arguments)
    if any(option_for(word, keys) for word in typed[:-1]):
        yield "".join(word + ("=" if option_for(word, keys) else " ") for word in typed[:-1]) + typed[-1]
    elif error.reason == "near_miss" or (error.reason == "not_a_choice" and "nearest" in error.details):
        return
    elif len(keys) == 1 and fold(typed[0]) not in (*FLAG_WORDS, *FLAG_WORDS.values()):
        yield " ".join((*typed[:-1], f"{keys[0]}={typed[-1]}"))
    elif len(keys) <= 1 and not Line(typed[0]).ref():
        yield " ".join((*typed[1:], typed[0]))
