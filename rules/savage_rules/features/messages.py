"""The replies that any feature may give, and the word about what could not be read."""

from savage_rules.engine.events import Trouble
from savage_rules.engine.feature import Feature, On
from savage_rules.engine.kind import ReplyKind, own_fields
from savage_rules.engine.replies import Notice, Refusal, TopicReply
from savage_rules.engine.transaction import Transaction


def on_trouble(transaction: Transaction, event: Trouble) -> None:
    transaction.tell_gm_once(f"bad_{event.what}", event.subject, name=event.subject)


FEATURE = Feature(
    replies=(
        ReplyKind(
            record=Refusal, facts={**own_fields("reason"), "nearest": lambda r: r.details.get("nearest", "")}
        ),
        ReplyKind(record=Notice, facts={**own_fields("what")}),
        ReplyKind(record=TopicReply, facts={**own_fields("topic")}),
    ),
    events=(On(event=Trouble, do=on_trouble),),
)
