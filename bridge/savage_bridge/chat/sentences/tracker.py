"""What the referee says about the combat tracker, and what it did while the link was down."""

from savage_bridge.chat.language import N_

NOTICES = {
    "gap": N_(
        "The link was down for {seconds} s, and the referee has caught up."
        " Moves from turns that had ended opened no prompts."
    ),
    "gap_overflowed": N_(
        "The link was down for {seconds} s, and more happened than could be kept."
        " The board is up to date, but nothing from that time was ruled on."
    ),
    "missed_moves": N_("Moved while no GM’s tab was connected: {names}. That move was not ruled on."),
}

REFUSALS = {
    "already_rolled": N_("This fight already has its initiative. Undo that first, or override it."),
    "no_tracker": N_("There is no tracker here. Add the tokens to a combat first."),
    "phase_over": N_("That phase is over."),
}
