"""What the referee's codes are called on cards."""

from savage_bridge.chat.language import N_

FIELDS = {
    "gang_up": N_("Gang Up"),
    "posture": N_("Posture"),
    "low_target": N_("Low target"),
    "range": N_("Range"),
    "load": N_("Load"),
    "madness": N_("Madness"),
    "speciality": N_("Speciality"),
    "running": N_("Running"),
    "multi_action": N_("Multi-action"),
    "wild_attack": N_("Wild Attack"),
    "joker": N_("Joker"),
    "wounds": N_("Wounds"),
    "fatigue": N_("Fatigue"),
    "distracted": N_("Distracted"),
    "vulnerable": N_("Vulnerable target"),
    "scale": N_("Scale"),
    "unskilled": N_("Unskilled"),
    "cover": N_("Cover"),
    "illumination": N_("Illumination"),
    "weapon": N_("Weapon"),
    "sheet": N_("Sheet"),
    "other": N_("Other"),
    "tn": N_("Target number"),
    "total": N_("Total"),
    "outcome": N_("Outcome"),
    "cost": N_("Cost"),
    "spent": N_("Spent"),
    "allowance": N_("Allowance"),
    "problems": N_("Problems"),
}

RESULTS = {
    "miss": N_("Miss"),
    "hit": N_("Hit"),
    "raise": N_("Raise"),
    "critical_failure": N_("Critical failure"),
    "failure": N_("Failure"),
    "success": N_("Success"),
    "advice": N_("Advice"),
    "none": N_("None"),
}

PROBLEMS = {
    "over_pace": N_("More than its Pace allows"),
    "split_move": N_("An action splits the move"),
    "not_able": N_("Got up while unable to act"),
}

SIDES = {"heroes": N_("Heroes"), "foes": N_("Foes"), "neutral": N_("Neutral")}

POSTURES = {"standing": N_("standing"), "crouched": N_("crouched"), "prone": N_("prone")}

PRESETS = {"house": N_("House rules"), "swade": N_("Adventure Edition by the book")}

REASONS = {
    "shaken": N_("Shaken"),
    "magic_shaken": N_("magically Shaken"),
    "stunned": N_("Stunned"),
    "bound": N_("Bound"),
    "incapacitated": N_("Incapacitated"),
    "dead": N_("dead"),
    "prone": N_("prone"),
    "hidden": N_("hidden"),
    "neutral": N_("neutral"),
    "ally": N_("on the same side"),
    "wall": N_("behind a wall"),
    "far_from_attacker": N_("not next to the attacker"),
    "hands_full": N_("hands full of a ranged weapon"),
    "already_offered": N_("already had its offer this turn"),
    "stayed_close": N_("entering its zone and one step inside are free"),
    "never_left": N_("the move never left its zone"),
    "rule_off": N_("free attacks are off"),
    "gone": N_("a token is gone"),
}

TRIGGERS = {
    "leave": N_("left its zone"),
    "circle": N_("second step in its zone"),
    "gm": N_("by the GM’s word"),
}

CLOSINGS = {
    "lapse": N_("Lapsed"),
    "move_undone": N_("Withdrawn: the move was undone"),
    "gone": N_("Withdrawn: a token is gone"),
    "": N_("Withdrawn by the GM"),
}

FLAGS = {
    "out_of_reach": N_("The target is out of reach."),
    "out_of_range": N_("The target is past long range."),
    "no_sight": N_("No line of sight."),
    "not_able": N_("The attacker is not able to act."),
    "second_action": N_("A second action, with no multi-action penalty."),
    "not_standard": N_("A free attack may not be a Wild Attack."),
    "unmeasured": N_("No square grid: Gang Up and range are as rolled."),
    "no_range": N_("No range on the sheet: range is as rolled."),
    "guessed_weapon": N_("Guessed: nothing is marked as in hand, so this is its best weapon."),
    "guessed_type": N_("Guessed: the weapon has no type, so its range decided."),
}

IDLE_CAUSES = {
    "no_fight": N_("No fight has started. Add the tokens to the tracker and begin the combat."),
    "out_of_turn": N_("It is not this figure’s turn in the tracker."),
    "one_side": N_("Everyone here is on one side. Set the tokens’ dispositions, or use /sb side."),
}

UNCOUNTED = {
    "teleport": N_("It was a teleport, which costs no Pace and provokes nothing."),
    "forced": N_("It was forced, so it costs no Pace and provokes nothing."),
    "no_fight": N_("No fight had started, so it costs no Pace and provokes nothing."),
    "out_of_turn": N_("It was not this figure’s turn, so it costs no Pace and provokes nothing."),
    "paused": N_("The referee was paused."),
    "unmeasured": N_("This scene has no square grid, so nothing is measured here."),
    "no_sheet": N_("This token has no character sheet."),
}

KINDS = {
    "move": N_("move"),
    "free_attack": N_("free attack offer"),
    "attack": N_("attack"),
    "trait": N_("trait roll"),
    "untargeted": N_("roll without a target"),
    "action": N_("actions"),
    "idle": N_("uncounted move"),
    "side": N_("change of side"),
}

NOTICES = {
    "unmeasured": N_(
        "“{scene}” has no square grid, so distances are off there: no Pace, free attacks, Gang Up or range."
        " Attack rolls are still judged, with the modifiers that they bring."
    ),
    "paused": N_("Paused. Moves and rolls are not ruled on until you resume."),
    "resumed": N_("The referee is back."),
    "free_posture": N_("{name} is now {posture}, at no cost."),
    "no_reroll": N_("{name}: double 1s may not be rerolled. The first roll stands."),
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
    "not_its_turn": N_("{name} can do that only in its own turn of a started fight."),
}

TABLES = {
    "field": FIELDS,
    "result": RESULTS | PROBLEMS,
    "side": SIDES,
    "posture": POSTURES,
    "preset": PRESETS,
    "why": REASONS,
    "trigger": TRIGGERS,
    "closing": CLOSINGS,
    "flag": FLAGS,
    "idle": IDLE_CAUSES,
    "uncounted": UNCOUNTED,
    "kind": KINDS,
}
