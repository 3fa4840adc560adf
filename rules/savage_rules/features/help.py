"""The list of commands, and the help for one."""

from typing import Literal

from savage_rules.engine.audience import User, reply_to
from savage_rules.engine.command import Command
from savage_rules.engine.feature import Feature
from savage_rules.engine.line import Line
from savage_rules.engine.parsing import read_verb
from savage_rules.engine.replies import TopicReply
from savage_rules.engine.scope import Scope
from savage_rules.engine.transaction import Transaction
from savage_rules.engine.verb import Verb
from savage_rules.language.translation import N_
from savage_rules.record import record


@record
class Help(Command):
    verb: Literal["help"] = "help"
    topic: str | None = None


def read_help(line: Line, scope: Scope) -> Command:
    return Help(topic=read_verb(line, scope).name if line else None)


def show_help(transaction: Transaction, user: User, command: Help) -> None:
    transaction.write(TopicReply(topic="help", subject=command.topic, audience=reply_to(user)))


FEATURE = Feature(
    verbs=(
        Verb(
            name="help",
            arguments="[COMMAND]",
            summary=N_("Lists the commands, or explains one."),
            who="anyone",
            read=read_help,
            makes=Help,
            run=show_help,
        ),
    ),
)
