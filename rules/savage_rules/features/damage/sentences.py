"""What the referee says about damage."""

from savage_rules.language.translation import N_

NOTICES = {
    "soaked_already": N_(
        "{name}: the Soak is already rolled, so the reroll does not count. The first damage stands."
    ),
    "applied_twice": N_(
        "The system has just applied damage to {name}, and #{number} was already applied."
        " If that was the same hit, click Unapply on its card."
    ),
}

REFUSALS = {
    "own_damage": N_("That attack’s roll module deals its damage."),
    "no_hit": N_("No hit is waiting for its damage."),
    "no_formula": N_("The damage of that weapon cannot be read. Roll it from the sheet of {name}."),
    "nothing_to_soak": N_("{name} has no wounds to soak from that hit, or has already tried."),
    "already_applied": N_("#{number} has already been applied."),
}
