"""The state of the link, the rules and the sides."""

from typing import Literal

from savage_rules.engine.audience import GM_ONLY, User, reply_to
from savage_rules.engine.command import Command
from savage_rules.engine.events import Paired
from savage_rules.engine.feature import Feature, On
from savage_rules.engine.line import Line
from savage_rules.engine.replies import TopicReply
from savage_rules.engine.scope import Scope
from savage_rules.engine.transaction import Transaction
from savage_rules.engine.verb import Verb
from savage_rules.figure import SceneId
from savage_rules.language.translation import N_
from savage_rules.record import record


@record
class Status(Command):
    verb: Literal["status"] = "status"
    scene: SceneId | None = None


def read_status(_line: Line, scope: Scope) -> Command:
    return Status(scene=scope.scene)


def show_status(transaction: Transaction, user: User, command: Status) -> None:
    transaction.write(TopicReply(topic="status", subject=command.scene, audience=reply_to(user)))


def welcome(transaction: Transaction, event: Paired) -> None:
    transaction.write(TopicReply(topic="welcome", subject=event.scene, audience=GM_ONLY))


FEATURE = Feature(
    verbs=(
        Verb(
            name="status",
            arguments="",
            summary=N_("Shows the link, the rules in force and the sides."),
            who="anyone",
            read=read_status,
            makes=Status,
            run=show_status,
        ),
    ),
    events=(On(event=Paired, do=welcome),),
)
