"""The texts of notices and refusals."""

from savage_bridge.chat.language import N_

NOTICES = {
    "unmeasured": N_(
        "“{scene}” has no square grid, so distances are off there: no Pace, free attacks, Gang Up or range."
        " Attack rolls are still judged, with the modifiers that they bring."
    ),
    "paused": N_("Paused. Moves and rolls are not ruled on until you resume."),
    "resumed": N_("The referee is back."),
    "free_posture": N_("{name} is now {posture}, at no cost."),
    "no_reroll": N_("{name}: double 1s may not be rerolled. The first roll stands."),
    "applied_twice": N_(
        "The system has just applied damage to {name}, and #{number} was already applied."
        " If that was the same hit, click Unapply on its card."
    ),
    "gap": N_(
        "The link was down for {seconds} s, and the referee has caught up."
        " Moves from turns that had ended opened no prompts."
    ),
    "gap_overflowed": N_(
        "The link was down for {seconds} s, and more happened than could be kept."
        " The board is up to date, but nothing from that time was ruled on."
    ),
    "missed_moves": N_("Moved while no GM’s tab was connected: {names}. That move was not ruled on."),
    "worn_off": N_("{name}: the magical Shaken has worn off."),
    "hidden_caught": N_("The area also catches, unseen by the heroes: {names}."),
    "second_run": N_("{name} is already running this turn. The first roll stands."),
    "rule_changed": N_("The rules have changed: {key} = {value}"),
    "bad_sheet": N_("The sheet of {name} could not be read, so that token is not ruled on."),
    "bad_roll": N_("A roll by {name} could not be read, so it was not judged."),
    "bad_frame": N_("Something from Foundry could not be read, and was left out. {name}"),
    "bad_fault": N_("The referee failed on one event ({name}) and changed nothing. Its log has the details."),
}

REFUSALS = {
    "not_allowed": N_("Only the GM or the figure’s owner may do that."),
    "gm_only": N_("Only the GM may do that."),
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
    "open_quote": N_("A quotation mark is not closed."),
    "too_long": N_("A command may be {high} characters long at most."),
    "not_a_choice": N_("“{value}” is not one of: {choices}."),
    "not_a_whole_number": N_("“{value}” is not a whole number."),
    "out_of_range": N_("{value} is out of range: it must be from {low} to {high}."),
    "bad_setting": N_("That value does not fit {key}: {problem}"),
    "figure_gone": N_("That token is no longer there."),
    "no_sheet": N_("{name} has no character sheet that the referee can read."),
    "same_figure": N_("{name} cannot be its own target."),
    "other_scene": N_("{name} is on another scene."),
    "unmeasured": N_("This scene has no square grid, so distances are off here."),
    "no_such_ruling": N_("There is no recent ruling #{number}."),
    "stale": N_("#{number} has changed since that button was drawn. Look at the card again."),
    "undone": N_("#{number} has been undone."),
    "does_not_fit": N_("That does not apply to #{number}."),
    "nothing_fits": N_("There is no recent ruling that this applies to."),
    "no_such_field": N_("#{number} has no “{field}” to override."),
    "not_overridden": N_("“{field}” is not overridden on #{number}."),
    "nothing_to_undo": N_("There is nothing to undo. To take back a move, give its number."),
    "nothing_to_redo": N_("There is nothing to redo."),
    "nothing_to_explain": N_("There is no ruling to explain yet."),
    "no_offer": N_("{name} has no free attack waiting."),
    "no_offers": N_("None of the GM’s figures has a free attack waiting."),
    "already_offered": N_("{name} already has that free attack waiting."),
    "already_answered": N_("The free attack of {name} is no longer open."),
    "cannot_strike": N_("{name} cannot strike now: {why}."),
    "no_wild_attack": N_("A Wild Attack must be melee, and cannot be a free attack."),
    "no_crouching": N_("These rules have no crouching."),
    "same_posture": N_("{name} is already {posture}."),
    "cannot_rise": N_("{name} cannot get up: {why}."),
    "already_running": N_("{name} is already running this turn."),
    "unknown_option": N_("This command has no option “{word}”."),
    "rule_off": N_("This table has that switched off ({key})."),
    "no_pack": N_("{name} has no pack. Give its weight first: /sb pack 20"),
    "pack_dropped": N_("{name} has already dropped the pack."),
    "pack_carried": N_("{name} is already carrying the pack."),
    "nothing_to_reload": N_("{name} has no weapon with a capacity on its sheet."),
    "weapon_full": N_("{weapon} is already full."),
    "already_reloaded": N_("{name} has already reloaded this round."),
    "cannot_act": N_("{name} cannot act: {why}."),
    "no_reroll": N_("{name}: double 1s may not be rerolled."),
    "no_bennies": N_("{name} has no Bennies."),
    "own_damage": N_("That attack’s roll module deals its damage."),
    "no_hit": N_("No hit is waiting for its damage."),
    "no_formula": N_("The damage of that weapon cannot be read. Roll it from the sheet of {name}."),
    "nothing_to_soak": N_("{name} has no wounds to soak from that hit, or has already tried."),
    "already_applied": N_("#{number} has already been applied."),
    "only_magic_lasts": N_("Only magical Shaken has a duration."),
    "not_shaken": N_("{name} is not Shaken in that way."),
    "already_tried": N_("{name} has already rolled for that this turn. A Benny can reroll it."),
    "already_rolled": N_("This fight already has its initiative. Undo that first, or override it."),
    "no_tracker": N_("There is no tracker here. Add the tokens to a combat first."),
    "phase_over": N_("That phase is over."),
    "no_extraction": N_("{name} has no Extraction left for that attack."),
    "already_acted": N_("{name} has already acted this turn, so cannot hold."),
    "not_triggered": N_("The trigger of {name} has not gone off. The GM can fire it."),
    "is_hidden": N_("{name} is hidden. Show the token first."),
    "no_hold": N_("No held action is waiting."),
    "not_its_turn": N_("{name} can do that only in its own turn of a started fight."),
}
