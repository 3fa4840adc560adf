"""What the records of all commands share."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from savage_rules.record import record


@record
class Ref:
    """A ruling's number. Buttons add the revision that they were drawn at, so a stale click is refused."""

    number: str
    revision: int | None = None


@record
class Command:
    """What somebody has told the referee to do, with its names already resolved to ids."""

    verb: str = ""
    """Each command's record sets this to a literal of its own."""


@record
class Unreadable(Command):
    """A line that could not be made into a command. The referee answers with the refusal."""

    verb: Literal["unreadable"] = "unreadable"
    reason: str
    details: Mapping[str, str] = field(default_factory=dict)
