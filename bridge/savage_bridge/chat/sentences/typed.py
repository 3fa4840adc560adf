"""What the referee says about a line that cannot be read as a command."""

from savage_rules.language.translation import N_

NOTICES: dict[str, str] = {}

REFUSALS = {
    "unknown_command": N_("There is no command “{word}”."),
    "unknown_figure": N_("No figure here is called “{word}”."),
    "ambiguous_figure": N_(
        "“{word}” could be {choices}. Give the full name, or select the token and leave the name out."
    ),
    "ambiguous_names": N_("Those names can be read in more than one way. Put each in quotes."),
    "no_figure": N_("Name a figure, or select one token."),
    "no_target": N_("Name a target, or target one token."),
    "unknown_trait": N_("{name} has no trait called “{word}”."),
    "unknown_weapon": N_("{name} has no weapon called “{word}”."),
    "unknown_field": N_("“{word}” is nothing that can be overridden."),
    "unknown_setting": N_("There is no setting “{word}”."),
    "usage": N_("That is not how this command goes."),
    "no_value": N_("No new value was given for “{field}”."),
    "nothing_given": N_("Give at least one of the options."),
    "option_in_name": N_(
        "“{word}” is an option, and needs “=”. If the name is meant, type it as “{value}!”."
    ),
    "open_quote": N_("A quotation mark is not closed."),
    "too_long": N_("A command may be {high} characters long at most."),
    "not_a_choice": N_("“{value}” is not one of: {choices}."),
    "not_a_whole_number": N_("“{value}” is not a whole number."),
    "out_of_range": N_("{value} is out of range: it must be from {low} to {high}."),
    "unknown_option": N_("This command has no option “{word}”."),
    "not_a_number": N_("“{value}” is not a number."),
    "too_fine": N_("“{value}” has more than two decimal places."),
    "bad_name": N_("A name needs from 1 to {high} characters, and cannot be “none”."),
    "near_miss": N_("“{word}” would be a new name. If that is meant, type it as “{word}!”."),
}
