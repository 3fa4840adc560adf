"""What the referee says about what came from Foundry and could not be read."""

from savage_bridge.chat.language import N_

NOTICES = {
    "bad_sheet": N_("The sheet of {name} could not be read, so that token is not ruled on."),
    "bad_roll": N_("A roll by {name} could not be read, so it was not judged."),
    "bad_module_roll": N_(
        "A card of {name} could not be read, so its roll was not judged. You are told only once."
        " Roll from the system’s own sheet instead, and type /sb doctor for the reason."
    ),
    "bad_frame": N_("Something from Foundry could not be read, and was left out. {name}"),
}

REFUSALS = {
    "no_sheet": N_("{name} has no character sheet that the referee can read."),
}
