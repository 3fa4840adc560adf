"""What the referee says about overrides."""

from savage_rules.language.translation import N_

NOTICES = {
    "result_stays": N_(
        "“{field}” on #{number} was set by hand, and stays. Undo that change to let the numbers decide."
    ),
}

REFUSALS = {
    "no_such_field": N_("#{number} has no “{field}” to override."),
    "unknown_field": N_("“{word}” is nothing that can be overridden."),
    "no_value": N_("No new value was given for “{field}”."),
}
