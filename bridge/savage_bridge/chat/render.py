"""Templates to HTML, in a table's language."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache, partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from savage_bridge.chat import buttons, sentences
from savage_rules.campaign.crews import fumbled, is_crew
from savage_rules.campaign.glow import days_to_roll, rolls_due
from savage_rules.dice import RAISE
from savage_rules.engine.kind import subject_of
from savage_rules.engine.view import UNKNOWN
from savage_rules.features.actions.account import multi_action_penalty
from savage_rules.language import vocabulary, words
from savage_rules.language.names import edge_name as edge_name, trait_name as trait_name
from savage_rules.language.translation import N_, amount_in, counted, name_in, translate
from savage_rules.modifiers import total_of
from savage_rules.presets.wording import setting_text as setting_text

# Foundry turns [[1d6]], @UUID[...] and addresses in a message's text into live links, even when the
# text is escaped. An invisible character inside each keeps it text.
_DEFUSED = (("[", "\u2060["), ("://", ":\u2060//"), ("www.", "www\u2060."))
_UNSKILLED = N_("unskilled")
_DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def render(language: str, template: str, /, **values: object) -> str:
    html = environment_for(language).get_template(f"{template}.html").render(values)
    for control in _DIRECTION_CONTROLS:
        html = html.replace(control, "")
    for live, defused in _DEFUSED:
        html = html.replace(live, defused)
    return " ".join(html.split())


def warm_up(language: str) -> None:
    """Compile the templates that a move needs, or a game's first card would wait for that."""
    for name in ("parts",):
        environment_for(language).get_template(f"{name}.html")


@cache
def environment_for(language: str) -> Environment:
    environment = Environment(
        loader=PackageLoader("savage_bridge.chat"),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
    )
    environment.globals |= {
        "_": partial(translate, language),
        "total_of": total_of,
        "subject_of": subject_of,
        "days_to_roll": days_to_roll,
        "multi_action_penalty": multi_action_penalty,
        "fumbled": fumbled,
        "is_crew": is_crew,
        "rolls_due": rolls_due,
        "language": language,
        "RAISE": RAISE,
        "UNKNOWN": UNKNOWN,
        "button": buttons.button,
        "number": partial(buttons.number, language),
        "ask": buttons.ask,
        "adjust": partial(buttons.adjust, language),
    }
    environment.filters |= {
        "word": partial(_word, language),
        "field": partial(words.field_name, language),
        "label": lambda one: (
            name_in(language, one.names) if one.names else one.label or _word(language, one.key, "field")
        ),
        "mistake": partial(sentences.mistake_text, language),
        "trait": partial(trait_name, language),
        "edge": partial(edge_name, language),
        "name": partial(name_in, language),
        "amount": partial(amount_in, language),
        "figure": partial(_figure, language),
        "percent": partial(_percent, language),
        "sentence": partial(_sentence, language),
        "hands": lambda hands: f"{hands[1]} × {_skill_die(language, hands[0])}",
        "skill_die": partial(_skill_die, language),
        "signed": signed,
        "ref": buttons.ref,
        "setting": partial(setting_text, language=language),
        "counted": partial(counted, language=language),
        "usage": partial(vocabulary.usage_in, language),
        "verb": partial(vocabulary.verb_in, language),
    }
    return environment


def _word(language: str, key: str, table: str) -> str:
    text = words.TABLES[table].get(key)
    return translate(language, text) if text else key


def _sentence(language: str, text: str, details: Mapping[str, str]) -> str:
    """Fill in a notice or a refusal. Details named after a table of words are codes."""
    values = {name: _word(language, v, name) if name in words.TABLES else v for name, v in details.items()}
    return translate(language, text, **values)


def _skill_die(language: str, sides: int) -> str:
    return f"d{sides}" if sides else translate(language, _UNSKILLED)


def _figure(language: str, number: float) -> str:
    return "?" if number == UNKNOWN else amount_in(language, round(number, 2) or 0)


def _percent(language: str, chance: Fraction) -> str:
    """Rounding never turns the unlikely into the impossible, or the likely into the certain."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    sign = "<" if tenths == 0 < chance else ">" if tenths == 1000 and chance < 1 else ""
    tenths += {"<": 1, ">": -1, "": 0}[sign]
    return f"{sign}{_figure(language, tenths / 10)}%"


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"
