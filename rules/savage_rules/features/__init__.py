"""Every feature of the referee, in the order in which their hooks run."""

from importlib import import_module

from savage_rules.engine.registry import install

_MODULES = (
    "help",
    "why",
    "status",
    "house_rules.feature",
    "gaps",
    "free_attacks.feature",
    "damage.feature",
    "holds.feature",
    "shaken.feature",
    "burdens",
    "speciality",
    "movement.feature",
    "actions.feature",
    "distance",
    "attacks.feature",
    "trait_rolls.feature",
    "edges.feature",
    "own_modifiers",
    "bennies",
    "turns.feature",
    "areas",
    "threats",
    "reload",
    "gear",
    "overrides.feature",
    "undo",
    "campaign.feature",
    "campaign_rules",
    "reveal",
    "sides",
    "export",
    "doctor",
    "pause",
    "messages",
    # It takes back what the others would write, so it comes last.
    "advice",
)

install(*(import_module(f"{__name__}.{name}").FEATURE for name in _MODULES))
