"""The texts of notices and refusals."""

from collections.abc import Mapping

from savage_bridge.chat.language import N_, translate
from savage_rules.presets.mistakes import Mistake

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
    "advice_only": N_("Advice only: nothing was changed in Foundry. Make that change by hand."),
    "exported": N_(
        "#{number} is saved as {name}, in your browser’s downloads. “savage-bridge check” plays it."
    ),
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
    "bad_setting": N_("{key}: {problem}"),
    "not_exportable": N_(
        "#{number} is of the kind “{kind}”. Only a move, a free attack, an attack or damage can be exported."
    ),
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
    "not_a_number": N_("“{value}” is not a number."),
    "too_fine": N_("“{value}” has more than two decimal places."),
    "bad_name": N_("A name needs from 1 to {high} characters, and cannot be “none”."),
    "near_miss": N_("“{word}” would be a new name. If that is meant, type it as “{word}!”."),
    "bad_crew": N_("“{value}” is not a part of a crew. Give each die with its hands: d6:8,d4:1,none:1"),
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

MISTAKES = {
    "unknown": N_("there is no such setting."),
    "switch": N_("it must be true or false (in chat, on or off)."),
    "whole": N_("it must be a whole number."),
    "number": N_("it must be a number."),
    "places": N_("it may have {decimal_places} decimal places at most."),
    "text": N_("it must be text, in quotes."),
    "list": N_("it must be a list of numbers or words, such as [1, 2]."),
    "length": N_("the list has too few items, or too many."),
    "choice": N_("it must be one of: {choices}."),
    "low": N_("it must be {limit} or more."),
    "above": N_("it must be more than {limit}."),
    "high": N_("it must be {limit} or less."),
    "table": N_(
        "give each row a key and fields of its own, as in [modifiers.high-ground], or take it out with false."
    ),
    "damage": N_("write damage like 2d6 or 3d4+1."),
    "hours": N_("the hours must rise from 0, with one of the modifiers for each."),
    "levels": N_("the levels must be numbered from 1 without a gap, up to {high} at most."),
    "row": N_("it names “{value}”, which is not one of: {choices}."),
    "no_value": N_("a modifier needs a value other than 0."),
    "status": N_("there is no status “{value}”."),
    "trait": N_("there is no trait “{value}”."),
    "no_row": N_("there is no such row to take out."),
    "extends": N_("write extends = …, once, above every line in square brackets."),
    "taken": N_("the referee uses that key or name itself. Choose another."),
    "unreadable": N_("the file cannot be read ({problem})."),
    "not_toml": N_("this is not TOML ({problem})."),
}
_DID_YOU_MEAN = N_("Did you mean “{nearest}”?")


def problem_text(language: str, what: str, details: Mapping[str, str]) -> str:
    return translate(language, MISTAKES[what], **details) if what in MISTAKES else what


def mistake_text(language: str, mistake: Mistake) -> str:
    hint = translate(language, _DID_YOU_MEAN, **mistake.details) if "nearest" in mistake.details else ""
    return f"{mistake.key}: {problem_text(language, mistake.what, mistake.details)} {hint}".strip()
