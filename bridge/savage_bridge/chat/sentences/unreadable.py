"""What the referee says about what came from Foundry and could not be read."""

from savage_rules.language.translation import N_

NOTICES = {
    "bad_sheet": N_("The sheet of {name} could not be read, so that token is not ruled on."),
    "bad_roll": N_("A roll by {name} could not be read, so it was not judged."),
    "bad_module_roll": N_(
        "A card of {name} could not be read, so its roll was not judged. You are told only once."
        " Roll from the system’s own sheet instead, and type /sb doctor for the reason."
    ),
    "bad_token": N_(
        "The size or place of the token {name} could not be read, so the referee leaves it out"
        " until you correct it."
    ),
    "bad_wall": N_(
        "A wall on the scene {name} could not be read, so the referee measures as if it were not there."
    ),
    "bad_move": N_("A move by {name} could not be read, so it was not judged."),
    "bad_full_scene": N_("The scene {name} has more than 2,000 tokens. The referee leaves out the newest."),
    "bad_full_walls": N_("The scene {name} has more than 20,000 walls. The referee leaves out the newest."),
    "bad_full_party": N_("The players have more than 2,000 characters. The referee leaves out the newest."),
    "bad_frame": N_("Something from Foundry could not be read, and was left out. {name}"),
}

REFUSALS = {
    "no_sheet": N_("{name} has no character sheet that the referee can read."),
}
