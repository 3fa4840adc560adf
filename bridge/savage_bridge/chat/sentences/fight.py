"""What the referee says in a fight, and about rulings in general."""

from savage_rules.language.translation import N_

NOTICES = {
    "soaked_already": N_(
        "{name}: the Soak is already rolled, so the reroll does not count. The first damage stands."
    ),
    "result_stays": N_(
        "“{field}” on #{number} was set by hand, and stays. Undo that change to let the numbers decide."
    ),
    "move_too_much_work": N_(
        "The move of {name} is too much work for the referee, so it cost no Pace and opened no prompts."
        " Rule on it by hand, or move the token in shorter parts."
    ),
    "roll_too_much_work": N_("A roll by {name} is too much work for the referee, so it was not judged."),
    "too_much_work": N_(
        "A change in Foundry ({name}) is too much work for the referee. It is noted, but was not ruled on."
    ),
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
    "worn_off": N_("{name}: the magical Shaken has worn off."),
    "hidden_caught": N_("The area also catches, unseen by the heroes: {names}."),
    "second_run": N_("{name} is already running this turn. The first roll stands."),
    "rule_changed": N_("The rules have changed: {key} = {value}"),
    "advice_only": N_("Advice only: nothing was changed in Foundry. Make that change by hand."),
    "exported": N_(
        "#{number} is saved as {name}, in your browser’s downloads. “savage-bridge check” plays it."
    ),
    "bad_fault": N_("The referee failed on one event ({name}) and changed nothing. Its log has the details."),
}

REFUSALS = {
    "soaked_already": N_("{name} has already tried to soak that damage, so it cannot be rerolled."),
    "reroll_not_needed": N_("A reroll would change nothing for {name} now, so no Benny was taken."),
    "roll_too_old": N_("That roll of {name} is from an earlier turn, so it cannot be rerolled."),
    "already_holding": N_("{name} is already holding an action."),
    "no_held_attack": N_("{name} has no held attack to make."),
    "too_much_work": N_("That command ({word}) is too much work for the referee here, so nothing was done."),
    "not_allowed": N_("Only the GM or the figure’s owner may do that."),
    "gm_only": N_("Only the GM may do that."),
    "bad_setting": N_("{key}: {problem}"),
    "not_exportable": N_(
        "#{number} is of the kind “{kind}”. Only a move, a free attack, an attack or damage can be exported."
    ),
    "figure_gone": N_("That token is no longer there."),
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
    "no_extraction": N_("{name} has no Extraction left for that attack."),
    "already_acted": N_("{name} has already acted this turn, so cannot hold."),
    "not_triggered": N_("The trigger of {name} has not gone off. The GM can fire it."),
    "is_hidden": N_("{name} is hidden. Show the token first."),
    "no_hold": N_("No held action is waiting."),
    "not_its_turn": N_("{name} can do that only in its own turn of a started fight."),
}
