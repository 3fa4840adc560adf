"""What the referee says about attacks."""

from savage_rules.language.translation import N_

NOTICES = {
    "no_reroll": N_("{name}: double 1s may not be rerolled. The first roll stands."),
}

REFUSALS = {
    "cannot_strike": N_("{name} cannot strike now: {why}."),
    "no_wild_attack": N_("A Wild Attack must be melee, and cannot be a free attack."),
}
