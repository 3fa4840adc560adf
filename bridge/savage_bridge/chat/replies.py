"""Cards that are said once: answers, notices and refusals."""

from collections.abc import Iterable, Mapping

from savage_bridge import __version__
from savage_bridge.chat import sentences
from savage_bridge.chat.campaign_cards import character_context
from savage_bridge.chat.card import Card
from savage_bridge.chat.doctor_card import doctor_card
from savage_bridge.chat.html import html_of
from savage_bridge.chat.plain_rules import Topic, topics
from savage_bridge.chat.render import render, setting_text
from savage_bridge.chat.threads import context_for
from savage_rules.campaign.settings import CAMPAIGN_SECTIONS
from savage_rules.engine.audience import GM_ONLY, Audience
from savage_rules.engine.drawing import card_of_reply
from savage_rules.engine.registry import KINDS, REPLY_KINDS, TOPICS, VERBS
from savage_rules.engine.replies import Notice, Refusal, Reply, TopicReply
from savage_rules.engine.ruling import Ruling
from savage_rules.engine.secrecy import without_hidden
from savage_rules.engine.state import State
from savage_rules.engine.view import View
from savage_rules.features.campaign.characters import party_of
from savage_rules.features.campaign.crew import crew_figure
from savage_rules.features.doctor import Diagnosis
from savage_rules.features.export import Export
from savage_rules.features.house_rules.commands import RulesNews
from savage_rules.figure import SceneId
from savage_rules.language import words
from savage_rules.language.translation import counted, name_in, translate
from savage_rules.language.vocabulary import CHOICES, OPTIONS
from savage_rules.presets import PRESETS
from savage_rules.settings import Row, names_of


def message_for(reply: Reply, state: State, language: str) -> Card:
    view = View(state, language, reply.audience)
    if (
        isinstance(reply, TopicReply)
        and reply.topic in TOPICS
        and (reply.topic != "why" or KINDS[state.ledger.rulings[reply.subject or ""].kind].why)
    ):
        card = without_hidden(TOPICS[reply.topic](reply, view), view)
    elif REPLY_KINDS[reply.kind].card:
        card = card_of_reply(reply, state, language)
    else:
        key = "paused" if isinstance(reply, Notice) and reply.what == "paused" else None
        return Card(key=key, audience=reply.audience, html=html_for(reply, state, language))
    return Card(key=card.key, audience=reply.audience, html=html_of(card))


def html_for(ruling: Reply, state: State, language: str) -> str:
    match ruling:
        case Refusal():
            reason = "gm_only" if ruling.reason == "not_allowed" and not ruling.details else ruling.reason
            return render(
                language,
                "refusal",
                text=sentences.REFUSALS[reason],
                details=_named(ruling.details, state, language) | _choices(ruling, state, language),
            )
        case Notice():
            details = dict(ruling.details)
            about = [details["key"]] if ruling.what == "rule_changed" else []
            if about:
                details["value"] = setting_text(state.ledger.rules.settings.get(about[0], False), language)
            text, changed = sentences.NOTICES[ruling.what], _topics_of(about, state, language)
            return render(language, "notice", what=ruling.what, text=text, details=details, topics=changed)
        case RulesNews():
            return render(
                language,
                "rules_news",
                ruling=ruling,
                topics=_topics_of((key for key, _, _ in ruling.changed), state, language),
            )
        case Export():
            details = {"number": state.ledger.rulings[ruling.ruling].number}
            details["name"] = scenario_name(details["number"])
            return render(
                language,
                "notice",
                what="exported",
                text=sentences.NOTICES["exported"],
                details=details,
                topics=(),
            )
        case Diagnosis():
            return doctor_card(ruling.findings, language)
        case _:
            assert isinstance(ruling, TopicReply)
            return _answer(ruling, state, language)


def _answer(reply: TopicReply, state: State, language: str) -> str:
    subject, to_gm = reply.subject or "", reply.audience == GM_ONLY
    match reply.topic:
        case "help":
            offered = [
                verb for verb in VERBS.values() if (to_gm or not verb.gm) and verb.is_offered(state.rules)
            ]
            unused = [field for section in _switched_off(state) for field in words.FIELDS_OF.get(section, ())]
            fields = [field for field in words.FIELDS if subject == "set" and field not in unused]
            return render(language, "help", verbs=[VERBS[subject]] if subject else offered, fields=fields)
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
        case "why":
            return _why(state.ledger.rulings[subject], reply.audience, state, language)
        case "rules":
            return _rules(subject, to_gm, state, language)
        case _:
            return _status(reply.topic == "welcome", reply.subject, to_gm, state, language)


def _why(ruling: Ruling, audience: Audience | None, state: State, language: str) -> str:
    return render(
        language,
        "campaign/why",
        **context_for(ruling, state, audience),
        to_gm=audience == GM_ONLY,
        heard=True,
    )


def _status(welcome: bool, scene_id: SceneId | None, to_gm: bool, state: State, language: str) -> str:
    figures = state.figures_on(scene_id) if to_gm else []
    fights = [fight for fight in state.board.fights.values() if fight.round]
    return render(
        language,
        "status",
        welcome=welcome,
        version=__version__,
        ledger=state.ledger,
        other_presets=[preset for preset in PRESETS if preset != state.ledger.rules.preset],
        scene=state.board.scenes.get(scene_id or ""),
        fight=state.board.fight_on(scene_id) if scene_id else next(iter(fights), None),
        sides={side: named for side in words.SIDES if (named := [f for f in figures if f.side == side])},
        to_gm=to_gm,
    )


def scenario_name(number: str) -> str:
    return f"ruling-{number}.toml"


def _rules(subject: str, to_gm: bool, state: State, language: str) -> str:
    """All of them in words, or one section with its settings."""
    chosen = state.ledger.rules
    return render(
        language,
        "rules",
        preset=chosen.preset,
        topics=_topics_of([subject], state, language) if subject else topics(state.rules, language),
        settings={
            key: value
            for key, value in chosen.settings.items()
            if subject and f"{key}.".startswith(f"{subject.rstrip('.')}.")
        },
        changed=dict(chosen.stated),
        to_gm=to_gm,
    )


def _topics_of(keys: Iterable[str], state: State, language: str) -> list[Topic]:
    sections = {key.partition(".")[0] for key in keys}
    every = topics(state.rules, language) if sections else []
    return [topic for topic in every if topic.section in sections and (topic.text or topic.on is False)]


def _switched_off(state: State) -> list[str]:
    return [section for section in CAMPAIGN_SECTIONS if not state.rules.has_any([section])]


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
    if "mistake" in details:
        rows["problem"] = sentences.problem_text(language, details["mistake"], details)
    amount = details.get("value", "")
    money = counted(name_in(language, state.rules.trade.money), int(amount) if amount.isdecimal() else 0)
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
        option, kinds = OPTIONS["trapping"][0], state.rules.trappings.kinds
        typed = {key: name_in(language, names_of(key, kinds)).removeprefix(f"{option} ") for key in kinds}
        names = {
            f"trapping={key}": f"{option}={name}"
            for key, name in (typed | {"none": CHOICES["none"][0]}).items()
        }
    return {"choices": ", ".join(names.get(choice, choice) for choice in details["choices"].split(", "))}
