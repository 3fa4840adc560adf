"""How one set of rules differs from another."""

from functools import lru_cache

from savage_bridge.rules_file import as_toml, differences
from savage_rules.engine.ledger import RulesChosen
from savage_rules.presets import OPEN_TABLES, Setting, settings_of
from savage_rules.presets.mistakes import mistakes_in

Change = tuple[str, Setting | None, Setting | None]
"""A key, with its old value and its new. None is no such setting."""


def changes_between(old: RulesChosen, new: RulesChosen) -> list[Change]:
    was, now = old.settings, new.settings
    return [(key, was.get(key), now.get(key)) for key in {**was, **now} if was.get(key) != now.get(key)]


# An open page asks for these again every second.
@lru_cache(maxsize=4)
def text_of(rules: RulesChosen) -> str:
    """Write the rules as the shortest house-rules file that gives them."""
    return as_toml(rules.preset, differences(rules))


@lru_cache(maxsize=4)
def carried_over(tried: RulesChosen, old: RulesChosen, new: RulesChosen) -> RulesChosen:
    """Make the changes that led from the old rules to the tried ones again, on top of the new rules."""
    if tried.preset != old.preset:
        return tried
    kept_rows = {key.rpartition(".")[0] for key in settings_of(tried.preset, tried.stated)}
    again = dict[str, Setting]()
    for key, _, value in changes_between(old, tried):
        row = key.rpartition(".")[0]
        if value is not None:
            again[key] = value
        elif row not in kept_rows and row.rpartition(".")[0] in OPEN_TABLES:
            again[row] = False
    both = RulesChosen(preset=new.preset, file=(*new.stated, *again.items()))
    return new if mistakes_in(both.preset, both.stated) else both
