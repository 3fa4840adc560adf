"""The cards of a power learned and of a power cast."""

from savage_rules.engine.card import Block, Blocks, Card, Text
from savage_rules.engine.card_parts import foot, head, labelled, overrides
from savage_rules.engine.view import View
from savage_rules.features.campaign.powers.rulings import Cast, Learned
from savage_rules.features.campaign.shared.card_parts import spell_text, trait_roll_parts


def learned_card(learned: Learned, view: View) -> Card:
    _ = view.translate
    blocks: list[Block] = [
        head(learned, view, [learned.figure, _("learns a power")]),
        labelled(view.name(learned.spell.names), spell_text(learned.spell, view)),
    ]
    if learned.source:
        blocks.append(labelled(_("Source of power"), view.name(learned.source)))
    elif learned.known.trapping:
        unchecked = _("No source of power is on record, so the trapping was not checked. See /sb arcane.")
        blocks.append(Text(unchecked, "detail"))
    return Card("learn", [*blocks, *foot(learned, view)], learned.undone)


def casting_card(casting: Cast, view: View) -> Card:
    _, spell, rolls = view.translate, casting.spell, trait_roll_parts(casting, view)
    harmless = _("Cast with no target, so this is no attack and deals no damage.")
    blocks = [
        head(casting, view, [casting.figure, _("casts")]),
        labelled(view.name(spell.names), spell_text(spell, view)),
        labelled(_("Power Points"), f"{casting.points_before} → {casting.points_before - casting.cost}"),
        Text(harmless, "problem") if rolls and spell.damage else None,
        *foot(casting, view, ["cost"]),
        *rolls,
    ]
    return Card("cast", blocks, casting.undone)


def why_power(ruling: Learned | Cast, view: View) -> Blocks:
    _ = view.translate
    rule = _(
        "A trapping is chosen for good, and fixes the cost, damage and AP."
        " The cost is paid whatever the roll."
    )
    return [*overrides(ruling, view), Text(rule), *trait_roll_parts(ruling, view, live=False)]
