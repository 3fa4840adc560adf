"""Cards that are said once: answers, notices and refusals."""

from collections.abc import Mapping

from savage_bridge.chat import sentences
from savage_bridge.chat.campaign_cards import character_context
from savage_bridge.chat.card import Card
from savage_bridge.chat.doctor_card import doctor_card
from savage_bridge.chat.html import html_of
from savage_bridge.chat.render import render
from savage_bridge.chat.threads import context_for
from savage_rules.engine.audience import GM_ONLY, Audience
from savage_rules.engine.drawing import card_of_reply
from savage_rules.engine.registry import KINDS, REFUSALS, TOPICS
from savage_rules.engine.replies import Refusal, Reply, TopicReply
from savage_rules.engine.ruling import Ruling
from savage_rules.engine.state import State
from savage_rules.features.campaign.characters import party_of
from savage_rules.features.campaign.crew import crew_figure
from savage_rules.features.doctor import Diagnosis
from savage_rules.features.export import scenario_name as scenario_name
from savage_rules.language import words
from savage_rules.language.translation import counted, name_in, translate
from savage_rules.language.vocabulary import choice_in, option_in
from savage_rules.settings import Row, names_of


def message_for(reply: Reply, state: State, language: str) -> Card:
    if html := _from_template(reply, state, language):
        return Card(key=None, audience=reply.audience, html=html)
    card = card_of_reply(reply, state, language)
    return Card(key=card.key, audience=reply.audience, html=html_of(card))


def html_for(reply: Reply, state: State, language: str) -> str:
    return message_for(reply, state, language).html


def _from_template(reply: Reply, state: State, language: str) -> str | None:
    if isinstance(reply, Refusal) and reply.reason not in REFUSALS:
        details = _named(reply.details, state, language) | _choices(reply, state, language)
        return render(language, "refusal", text=sentences.REFUSALS[reply.reason], details=details)
    if isinstance(reply, Diagnosis):
        return doctor_card(reply.findings, language)
    if not isinstance(reply, TopicReply):
        return None
    if reply.topic in TOPICS and (
        reply.topic != "why" or KINDS[state.ledger.rulings[reply.subject or ""].kind].why
    ):
        return None
    subject, to_gm = reply.subject or "", reply.audience == GM_ONLY
    match reply.topic:
        case "ledger":
            party = [figure for figure in party_of(state, reply.subject) if to_gm or not figure.hidden]
            return render(
                language,
                "campaign/ledger",
                books=state.ledger.campaign,
                party=party,
                crew=crew_figure(state, state.ledger.campaign.ship),
                rules=state.rules,
            )
        case "character":
            return render(language, "campaign/character_sheet", **character_context(state, subject))
        case _:
            return _why(state.ledger.rulings[subject], reply.audience, state, language)


def _why(ruling: Ruling, audience: Audience | None, state: State, language: str) -> str:
    return render(
        language,
        "campaign/why",
        **context_for(ruling, state, audience),
        to_gm=audience == GM_ONLY,
        heard=True,
    )


def _named(details: Mapping[str, str], state: State, language: str) -> dict[str, str]:
    """Keys of the table's own rows, by their names."""
    rules = state.rules.trappings
    tables: dict[str, Mapping[str, Row]] = {
        "power": rules.powers,
        "trapping": rules.kinds,
        "source": rules.sources,
    }
    rows = {
        key: name_in(language, names_of(value, tables[key]))
        for key, value in details.items()
        if key in tables
    }
    amount = details.get("value", "")
    money = counted(
        name_in(language, state.rules.trade.money), int(amount) if amount.isdecimal() else 0, language
    )
    return {"money": money, **details, **rows}


def _choices(refusal: Refusal, state: State, language: str) -> dict[str, str]:
    """List what could have been typed, in the table's language."""
    details = refusal.details
    if language == "en" or "choices" not in details:
        return {}
    if f"choices_{language}" in details:
        return {"choices": details[f"choices_{language}"]}
    names = {}
    if refusal.reason == "not_a_choice":
        names = {key: translate(language, text).lower() for key, text in words.RESULTS.items()}
    elif refusal.reason in ("which_trapping", "other_trapping"):
        option, kinds = option_in(language, "trapping"), state.rules.trappings.kinds
        typed = {key: name_in(language, names_of(key, kinds)).removeprefix(f"{option} ") for key in kinds}
        names = {
            f"trapping={key}": f"{option}={name}"
            for key, name in (typed | {"none": choice_in(language, "none")}).items()
        }
    return {"choices": ", ".join(names.get(choice, choice) for choice in details["choices"].split(", "))}
