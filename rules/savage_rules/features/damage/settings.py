"""The house rules about damage, in plain words."""

from collections.abc import Iterator

from savage_rules.engine.settings import Settings
from savage_rules.engine.view import View
from savage_rules.house_rules import DamageRules
from savage_rules.language.translation import N_


def _damage_in_words(own: DamageRules, view: View) -> Iterator[str]:
    _ = view.translate
    yield {
        "ask": _("It reaches the sheet when its owner or the GM applies it."),
        "auto": _("It reaches the sheet at once."),
        "never": _("It is written to the sheet by hand."),
    }[own.apply]


SETTINGS = (Settings(key="damage", title=N_("Damage"), model=DamageRules, in_words=_damage_in_words),)
