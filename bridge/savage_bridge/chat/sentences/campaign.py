"""What the referee says between fights."""

from savage_rules.language.translation import N_

NOTICES: dict[str, str] = {}

REFUSALS = {
    "bad_crew": N_(
        "“{value}” is not a part of a crew. Name figures, and give each die with its hands: d6:8,d4:1,none:1"
    ),
    "no_party": N_("Nobody is on the heroes’ side. Name the party with /sb party."),
    "too_many_rolls": N_("That takes {value} rolls, and one card holds {high}. Do it in parts."),
    "cannot_entertain": N_("{name} is past entertaining anyone."),
    "unknown_edge": N_("That sheet has no Edge “{value}”. It has: {choices}."),
    "unknown_skill": N_("There is no skill called “{word}”."),
    "unknown_power": N_("There is no power “{value}”. There are: {choices}. The GM adds one with /sb power."),
    "unknown_trapping": N_(
        "There is no trapping “{value}”. There are: {choices}. The GM adds one with /sb trapping."
    ),
    "already_known": N_("{name} already knows that power in that form."),
    "unsuited": N_("{trapping} does not suit the source of power of {name}: {source}."),
    "not_learned": N_("{name} has not learned {power}. The GM teaches it with /sb learn."),
    "which_trapping": N_("{name} knows that power in several forms. Say which: {choices}"),
    "other_trapping": N_("A trapping is chosen for good. {name} knows that power only as: {choices}"),
    "too_few_points": N_("That costs {value} Power Points, and {name} has {points}."),
    "no_ship": N_("There is no such ship yet. The GM records one with /sb ship."),
    "no_captain": N_("That ship has no captain here. The GM names one with /sb ship captain=NAME."),
    "captain_in_crew": N_("{name} is the captain, and the crew is counted besides the captain."),
    "no_crew": N_("The ship in use has no unnamed crew."),
    "not_sailed": N_("The captain of the ship in use has not rolled. Type /sb sail first."),
    "roll_used": N_("The captain’s last roll has already set the length of #{number}. Type /sb sail again."),
    "rolls_depend": N_(
        "That would add or remove a madness roll, and #{number} has followed since. Undo #{number} first."
    ),
    "purse_full": N_("The purse cannot hold more than {value} {money}."),
    "price_for_gm": N_("Only the GM may sell an item that costs more than {value} {money}."),
    "those_bought_here": N_("Those goods were bought here, and are not sold where they were bought."),
    "not_in_hold": N_("The hold has no “{value}”. Its goods are: {choices}."),
    "figure_or_goods": N_(
        "“{word}” is no figure here, and “{value}” are no known goods. Name the buyer first,"
        " or put new goods in quotes."
    ),
    "sail_is_a_roll": N_("This command makes the captain’s roll, and takes no days."),
    "sell_is_the_hold": N_("This command sells from the hold, and takes no number."),
    "signed_purse": N_("A sign could mean a change or a balance. Say add= or spend=."),
    "signed_level": N_("{name} is at level {value}. Give the new level itself, with no plus sign."),
    "needs_crew": N_("A ship of that size needs a crew. Say how many with needs=N."),
    "too_few_cogs": N_("That takes {value} {money}, and the purse holds {purse}."),
    "no_room": N_("Spaces needed: {value}. Free in the hold: {free} of {high}."),
    "hold_too_small": N_("Spaces of cargo aboard: {value}. That is more than a hold of {high}."),
    "empty_hold": N_("The hold has nothing for that."),
    "bought_here": N_("Goods are not sold where they were bought, and the hold has nothing else."),
    "surplus_and_short": N_("“{word}” cannot be both in surplus and in shortage."),
    "cargo_gone": N_("The cargo of #{number} is no longer where it was."),
    "depends": N_(
        "That would leave #{number} without its money, its cargo or its room. Undo #{number} first."
    ),
}
