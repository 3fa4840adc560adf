"""The texts of notices and refusals, gathered from a file for each topic."""

from savage_bridge.chat.sentences import campaign, fight, tracker, typed, unreadable
from savage_bridge.chat.sentences.mistakes import (
    MISTAKES as MISTAKES,
    mistake_text as mistake_text,
    problem_text as problem_text,
)

_TOPICS = (campaign, fight, tracker, typed, unreadable)

NOTICES: dict[str, str] = {key: text for topic in _TOPICS for key, text in topic.NOTICES.items()}
REFUSALS: dict[str, str] = {key: text for topic in _TOPICS for key, text in topic.REFUSALS.items()}
