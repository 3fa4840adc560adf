"""A card's buttons. Each holds a command. They are functions, since a card has many and macros are slow."""

import json
from collections.abc import Iterable, Mapping
from html import escape

from markupsafe import Markup

from savage_rules.engine.ruling import Ruling
from savage_rules.engine.view import UNKNOWN
from savage_rules.grid.diagonals import tidy
from savage_rules.language import words
from savage_rules.language.translation import N_, name_in, translate

_WHY, _ADJUST = N_("Why?"), N_("Adjust")


def ref(ruling: Ruling) -> str:
    return f"#{ruling.number}@{ruling.revision}"


def button(label: str, command: str, kind: str = "", question: str = "") -> Markup:
    asks = f' data-ask="{escape(question)}"' if question else ""
    attributes = f'class="sb-button {kind}" data-command="/sb {escape(command)}"{asks}'
    return Markup(f'<button type="button" {attributes}>{escape(label)}</button>')


def number(language: str, ruling: Ruling) -> Markup:
    attributes = (
        f'class="sb-number" data-command="/sb why #{ruling.number}" title="{translate(language, _WHY)}"'
    )
    return Markup(f'<button type="button" {attributes}>#{ruling.number}</button>')


def ask(
    label: str,
    ruling: Ruling,
    choices: Mapping[str, str],
    field: str = "",
    values: Mapping[str, object] | None = None,
) -> Markup:
    """Opens a dialog whose answers finish the command. With `field` fixed, the choices are its values."""
    question = {"title": f"{label} #{ruling.number}", "choices": choices, "values": values or {}}
    return button(
        f"{label}…", f"set {ref(ruling)} {field}", question=json.dumps(question, ensure_ascii=False)
    )


def adjust(language: str, ruling: Ruling, values: Mapping[str, float], fields: Iterable[str]) -> Markup:
    own = {one.key: one.names for one in getattr(ruling, "weighed", ()) if one.names}
    choices = {
        field: name_in(language, own[field]) if field in own else words.field_name(language, field)
        for field in fields
    }
    now = {field: "" if values[field] == UNKNOWN else tidy(float(values[field])) for field in choices}
    return ask(translate(language, _ADJUST), ruling, choices, values=now)
