"""The features in play, and their parts by name. `savage_rules.features` fills it once, on import."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from savage_rules.engine.stored import RECORDS

if TYPE_CHECKING:
    from savage_rules.engine.feature import Feature
    from savage_rules.engine.kind import Kind, ReplyKind
    from savage_rules.engine.verb import Verb

FEATURES: list[Feature] = []
KINDS: dict[str, Kind[Any]] = {}
REPLY_KINDS: dict[str, ReplyKind[Any]] = {}
VERBS: dict[str, Verb[Any]] = {}


def install(*features: Feature) -> None:
    """Add features, whose hooks will run in this order."""
    for feature in features:
        FEATURES.append(feature)
        for kind in feature.rulings:
            _add(KINDS, kind.record.kind, kind)
        for reply in feature.replies:
            _add(REPLY_KINDS, reply.record.kind, reply)
        for verb in feature.verbs:
            _add(VERBS, verb.name, verb)
        RECORDS.extend(kind.record for kind in feature.rulings)
        RECORDS.extend(reply.record for reply in feature.replies)
        RECORDS.extend(form.makes for verb in feature.verbs for form in verb.forms)


def _add(table: dict[str, Any], name: str, part: object) -> None:
    if name in table:
        raise ValueError(f"Two features declare {name!r}.")
    table[name] = part
