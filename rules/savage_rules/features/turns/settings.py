"""The house rules about the combat tracker, in plain words."""

from collections.abc import Iterator

from savage_rules.engine.settings import Settings
from savage_rules.engine.view import View
from savage_rules.house_rules import InitiativeRules
from savage_rules.language.translation import N_


def _initiative_in_words(own: InitiativeRules, view: View) -> Iterator[str]:
    _ = view.translate
    yield _("Heroes who beat the foes’ d{die} go first; then the sides take turns.", die=own.die)
    if own.heroes_win_ties:
        yield _("Heroes win ties.")


SETTINGS = (
    Settings(
        key="initiative", title=N_("Side initiative"), model=InitiativeRules, in_words=_initiative_in_words
    ),
)
