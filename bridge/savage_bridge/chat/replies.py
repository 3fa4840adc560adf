"""Cards that are said once: answers, notices and refusals."""

from savage_bridge.chat.card import Card
from savage_bridge.chat.doctor_card import doctor_card
from savage_bridge.chat.html import html_of
from savage_rules.engine.drawing import card_of_reply
from savage_rules.engine.replies import Reply
from savage_rules.engine.state import State
from savage_rules.features.doctor import Diagnosis
from savage_rules.features.export import scenario_name as scenario_name


def message_for(reply: Reply, state: State, language: str) -> Card:
    if isinstance(reply, Diagnosis):
        return Card(key=None, audience=reply.audience, html=doctor_card(reply.findings, language))
    card = card_of_reply(reply, state, language)
    return Card(key=card.key, audience=reply.audience, html=html_of(card))


def html_for(reply: Reply, state: State, language: str) -> str:
    return message_for(reply, state, language).html
