"""Rulings that are said once and not kept."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from savage_rules.figure import UserId, Who
from savage_rules.grid.diagonals import Diagonals
from savage_rules.grid.place import Square
from savage_rules.presets import Setting
from savage_rules.presets.mistakes import Mistake
from savage_rules.record import record
from savage_rules.referee.audience import Audience
from savage_rules.referee.commands import Finding
from savage_rules.referee.rulings.base import Act, RulingId


@record
class Passing:
    """A ruling that is said once and not kept."""

    audience: Audience | None = None


@record
class Distance(Passing):
    kind: Literal["distance"] = "distance"
    figure: Who
    target: Who
    squares: float
    gaps: tuple[int, int, int]
    diagonals: Diagonals
    adjacent: bool
    in_sight: bool


@record
class Refusal(Passing):
    kind: Literal["refusal"] = "refusal"
    reason: str
    details: Mapping[str, str] = field(default_factory=dict)


@record
class Notice(Passing):
    kind: Literal["notice"] = "notice"
    what: str
    details: Mapping[str, str] = field(default_factory=dict)


@record
class Reply(Passing):
    """A topic that chat answers from the state."""

    kind: Literal["reply"] = "reply"
    topic: Literal[
        "help",
        "why",
        "why_uncounted",
        "status",
        "rules",
        "welcome",
        "orphaned",
        "initiative",
        "ledger",
        "character",
    ]
    subject: str | None = None


@record
class RulesNews(Passing):
    """Which settings have changed, each with its old value and its new; or why the file was not taken."""

    kind: Literal["rules_news"] = "rules_news"
    file: str = ""
    changed: tuple[tuple[str, Setting | None, Setting | None], ...] = ()
    mistakes: tuple[Mistake, ...] = ()


@record
class Export(Passing):
    """The server is to write that ruling as a scenario, which takes the journal."""

    kind: Literal["export"] = "export"
    ruling: RulingId
    user: UserId
    anonymous: bool


@record
class Diagnosis(Passing):
    kind: Literal["diagnosis"] = "diagnosis"
    findings: tuple[Finding, ...]


@record
class Reversal(Passing):
    """An undo or a redo, with every ruling that it reached."""

    kind: Literal["undo"] = "undo"
    act: Act
    followers: tuple[RulingId, ...] = ()
    turn_so_far: tuple[RulingId, ...] = ()
    redo: bool = False


@record
class Threats(Passing):
    kind: Literal["threats"] = "threats"
    figure: Who
    left: float
    safe: tuple[Square, ...]
    provoking: tuple[Square, ...]
