"""This module reads the arguments of the commands for madness and powers."""

from savage_rules.campaign.books import Named
from savage_rules.campaign.crews import crew_of
from savage_rules.engine import amounts
from savage_rules.engine.command import Command
from savage_rules.engine.line import MOST_WORDS, NONE, Line, Misread, number, option_for, options, whole
from savage_rules.engine.reading import Reader, figure_and
from savage_rules.engine.scope import Scope
from savage_rules.features.campaign.commands import (
    CastPower,
    ChangeMind,
    DefineRow,
    Expose,
    Learn,
    MakeVoyage,
    NameParty,
    ShowCharacter,
    TakeRest,
)
from savage_rules.features.campaign.crew import figure_or_crew
from savage_rules.features.house_rules.commands import setting_value
from savage_rules.figure import Figure, FigureId
from savage_rules.language.names import EDGES, TRAITS, edge_key, fold, trait_key
from savage_rules.language.vocabulary import means, spellings
from savage_rules.presets import Setting, settings_like

_FIELDS = {
    "powers": ("cost", "damage", "ap", "range"),
    "kinds": ("cost", "damage", "ap"),
    "sources": ("skill", "allows", "forbids"),
}


def character(line: Line, scope: Scope) -> Command:
    return ShowCharacter(figure=scope.figure(line.words()).id)


def glow(line: Line, scope: Scope) -> Command:
    *name, last = amounts.without_unit(line.words(), spellings("units", "hours")) or [line.word()]
    hours = number(last)
    if hours is None:
        raise Misread("not_a_number", value=last)
    everyone = means(" ".join(name), "party", "all") or not (name or scope.selected)
    return Expose(figure=None if everyone else _figure_or_crew(name, scope), hours=hours, scene=scope.scene)


def voyage(line: Line, scope: Scope) -> Command:
    days, given = options(line.words(), keys=["entertainer"], flags=["sailed"])
    entertainer = scope.figure(given["entertainer"].split()).id if "entertainer" in given else None
    return MakeVoyage(
        days=amounts.days(days), entertainer=entertainer, scene=scope.scene, sailed="sailed" in given
    )


def rest(line: Line, scope: Scope) -> Command:
    return TakeRest(days=amounts.days(line.words()), scene=scope.scene)


def party(line: Line, scope: Scope) -> Command:
    typed = " ".join(line.words())
    if means(typed, "party", "all"):
        return NameParty(figures=())
    named = [key for name in amounts.listed(typed) for key in _one_or_several(name, scope)]
    figures = named if typed else list(scope.selected)
    if not figures:
        raise Misread("usage")
    return NameParty(figures=tuple(figures))


def madness(line: Line, scope: Scope) -> Command:
    """Read a figure and its level of madness, which may be given by its name."""
    *name, last = line.words() or [line.word()]
    level = amounts.among(last, amounts.rows_named(scope.state.rules.glow.levels)) if last.isalpha() else None
    count = int(level.key) if level else whole(last)
    key = _figure_or_crew(name, scope)
    figure = figure_or_crew(scope.state, key)
    if last.startswith("+") and figure and figure.sheet.madness:
        raise Misread("signed_level", name=figure.name, value=str(figure.sheet.madness))
    return ChangeMind(figure=key, field="madness", number=count)


def charisma(line: Line, scope: Scope) -> Command:
    *name, last = line.words() or [line.word()]
    count = whole(last)
    return ChangeMind(figure=scope.figure(name).id, field="charisma", number=count)


def advances(line: Line, scope: Scope) -> Command:
    figure, edges = figure_and(line.words() or [line.word()], scope, _edges_of)
    return ChangeMind(figure=figure.id, field="advances", named=edges)


def arcane(line: Line, scope: Scope) -> Command:
    def source(_figure: Figure, name: str, _scope: Scope) -> tuple[Named, ...]:
        return () if fold(name) in NONE else (amounts.row(name, scope.state.rules.trappings.sources),)

    figure, named = figure_and(line.words() or [line.word()], scope, source)
    return ChangeMind(figure=figure.id, field="arcane", named=named)


def learn(line: Line, scope: Scope) -> Command:
    typed, given = options(line.words(), keys=["trapping"])
    figure, power, after = _around_power(typed, scope)
    if after and given:
        raise Misread("usage")
    given = {"trapping": " ".join(_without_preamble(after))} if after else given
    return Learn(figure=figure.id, power=power, trapping=_trapping(given, scope) or "")


def cast(line: Line, scope: Scope) -> Command:
    typed, given = options(line.words(), keys=["trapping"])
    figure, power, name = _around_power(typed, scope)
    if not given and (rest := _without_preamble(name)) != name:
        after, kinds = Line(" ".join(rest)), amounts.rows_named(scope.state.rules.trappings.kinds)
        if trapping := after.phrase(lambda words: amounts.among(words, kinds)):
            given, name = {"trapping": trapping.key}, after.words()
    aimed = name or any(key in scope.visible for key in scope.targeted)
    target = scope.target(name).id if aimed else None
    return CastPower(figure=figure.id, power=power, trapping=_trapping(given, scope), target=target)


def define(table: str) -> Reader:
    def read(line: Line, scope: Scope) -> Command:
        name, given = options(line.words(), keys=_FIELDS[table])
        if not name:
            raise Misread("usage")
        rules = scope.state.rules.trappings
        named = amounts.name_before(name, _FIELDS[table], amounts.rows_named(getattr(rules, table)))
        prefix = f"trappings.{table}.{named.key}."
        values: dict[str, Setting] = {"names": named.names}
        for field, text in given.items():
            if field in ("allows", "forbids"):
                values[field] = tuple(amounts.row(one, rules.kinds).key for one in amounts.listed(text))
            elif field == "skill":
                values[field] = trait_key(text)
                if text and values[field] not in TRAITS and not _on_a_sheet(trait_key(text), scope):
                    raise Misread("unknown_skill", word=text)
            else:
                values[field] = setting_value(
                    field, text.replace("/", ","), settings_like(prefix)[prefix + field]
                )
        return DefineRow(changes=tuple((prefix + k, v) for k, v in values.items()))

    return read


def _figure_or_crew(name: list[str], scope: Scope) -> FigureId:
    """Find the named figure, or the ship's crew. A figure that is called "Crew" comes first."""
    if scope.has(" ".join(name)) or not means(" ".join(name), "crew"):
        return scope.figure(name).id
    ship = scope.state.ledger.campaign.ship
    if not ship:
        raise Misread("no_ship")
    return crew_of(ship)


def _one_or_several(name: str, scope: Scope) -> list[FigureId]:
    """Find the figure of that name, or several whose one-word names are listed without commas."""
    words = name.split()
    if scope.has(name) or len(words) > MOST_WORDS or not all(map(scope.has, words)):
        return [scope.named(name).id]
    return [scope.named(word).id for word in words]


def _without_preamble(words: list[str]) -> list[str]:
    """Leave out "with" and "trapping" before a trapping's name, as in `with trapping Fire`."""
    rest = words[1:] if words and fold(words[0]) in spellings("choices", "with") else words
    return rest[1:] if rest and option_for(rest[0], ["trapping"]) else rest


def _on_a_sheet(skill: str, scope: Scope) -> bool:
    board = scope.state.board
    return any(skill in one.sheet.traits for one in (*board.characters.values(), *board.figures.values()))


def _edges_of(figure: Figure, text: str, _scope: Scope) -> tuple[Named, ...]:
    known = [
        Named(key=edge.key, names=(edge.name, *EDGES.get(edge.key, ())[1:]))
        for edge in figure.sheet.edge_items
    ]
    return tuple(
        amounts.among(edge_key(name), known) or amounts.one_named(name, known, "unknown_edge")
        for name in amounts.listed(text)
    )


def _around_power(typed: list[str], scope: Scope) -> tuple[Figure, str, list[str]]:
    """Read the figure before a power's name, the power, and the words after it."""
    if not typed:
        raise Misread("usage")
    powers, errors = amounts.rows_named(scope.state.rules.trappings.powers), list[Misread]()
    for start in range(min(len(typed), MOST_WORDS + 1)):
        for end in range(min(len(typed), start + MOST_WORDS), start, -1):
            if power := amounts.among(" ".join(typed[start:end]), powers):
                try:
                    return scope.figure(typed[:start], scope.acting), power.key, typed[end:]
                except Misread as error:
                    errors.append(error)
    if not errors:
        named = [cut for cut in range(1, min(len(typed), MOST_WORDS + 1)) if scope.has(" ".join(typed[:cut]))]
        amounts.one_named(typed[max(named, default=0)], powers, "unknown_power")
    raise errors[-1]


def _trapping(given: dict[str, str], scope: Scope) -> str | None:
    if "trapping" not in given:
        return None
    if fold(given["trapping"]) in NONE:
        return ""
    return amounts.row(given["trapping"], scope.state.rules.trappings.kinds, "unknown_trapping").key
