"""Passing on what `/sb doctor` has found."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from savage_rules.engine.audience import User, reply_to
from savage_rules.engine.command import Command
from savage_rules.engine.feature import Feature
from savage_rules.engine.kind import ReplyKind
from savage_rules.engine.reading import bare
from savage_rules.engine.replies import Reply
from savage_rules.engine.transaction import Transaction
from savage_rules.engine.verb import Verb
from savage_rules.figure import Figure
from savage_rules.language.translation import N_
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


def report(transaction: Transaction, user: User, command: CheckUp) -> None:
    transaction.write(Diagnosis(findings=command.findings, audience=reply_to(user)))


FEATURE = Feature(
    verbs=(
        Verb(
            name="doctor",
            arguments="",
            summary=N_(
                "Checks what the module assumes of Foundry, and reads back a token and the last roll."
            ),
            who="gm",
            read=bare(CheckUp()),
            makes=CheckUp,
            run=report,
        ),
    ),
    replies=(ReplyKind(record=Diagnosis, facts={}),),
)
