"""What `/sb doctor` has found, as a command and as a reply."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from savage_rules.engine.command import Command
from savage_rules.engine.replies import Reply
from savage_rules.figure import Figure
from savage_rules.modifiers import Modifiers
from savage_rules.record import record


@record
class Finding:
    """Something that was noticed about the tabletop. The referee only passes it on."""

    what: str
    warning: bool = False
    details: Mapping[str, str] = field(default_factory=dict)
    figure: Figure | None = None
    modifiers: Modifiers = ()


@record
class CheckUp(Command):
    verb: Literal["doctor"] = "doctor"
    findings: tuple[Finding, ...] = ()


@record
class Diagnosis(Reply):
    kind: Literal["diagnosis"] = "diagnosis"
    findings: tuple[Finding, ...]
