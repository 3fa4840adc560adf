"""The cards of notices and refusals, which are one sentence each."""

from collections.abc import Mapping

from savage_rules.engine.card import Block, Card, Span, Text
from savage_rules.engine.registry import FIELD_LABELS, KINDS, NOTICES, REFUSALS
from savage_rules.engine.replies import Notice, Refusal
from savage_rules.engine.view import View
from savage_rules.language import words
from savage_rules.language.vocabulary import usage_in

Details = Mapping[str, str]


def card_of_notice(notice: Notice, view: View) -> Card:
    sentence = NOTICES[notice.what]
    if isinstance(sentence, str):
        return notice_card(sentence, notice.details, view)
    return sentence(notice.details, view)


def card_of_refusal(refusal: Refusal, view: View) -> Card:
    sentence = REFUSALS[refusal.reason]
    if isinstance(sentence, str):
        return refusal_card(sentence, refusal.details, view)
    return sentence(refusal.details, view)


def notice_card(text: str, details: Details, view: View, *more: Block) -> Card:
    return Card("notice", [Text(_filled(text, details, view)), *more])


def refusal_card(text: str, details: Details, view: View) -> Card:
    """Draw a refusal, with the likely meaning and the command's usage if the details have them."""
    _ = view.translate
    if choices := details.get(f"choices_{view.language}"):
        details = {**details, "choices": choices}
    nearest, usage = details.get("nearest"), details.get("usage")
    blocks = [
        Text(_filled(text, details, view), "problem"),
        None if nearest is None else Text(_("Did you mean “{nearest}”?", nearest=nearest)),
        None if usage is None else Text(Span("code", usage_in(view.language, usage))),
        Text(_("Nothing was changed."), "detail"),
    ]
    return Card("refusal", blocks)


def _filled(text: str, details: Details, view: View) -> str:
    """Fill in a sentence. A detail that is named after a table of words is a code in that table."""
    titles = {name: kind.title for name, kind in KINDS.items()}
    tables = {**words.TABLES, "field": FIELD_LABELS, "kind": titles}
    values = {name: view.word(tables.get(name, {}), value) for name, value in details.items()}
    return view.translate(text, **values)
