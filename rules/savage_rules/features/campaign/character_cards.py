"""The cards of characters, their powers and the ledger."""

from collections.abc import Iterator

from savage_rules.campaign.books import Campaign, CharacterState
from savage_rules.campaign.crews import name_of
from savage_rules.campaign.glow import days_to_roll, level_of, suspended_edges
from savage_rules.campaign.trappings import source_of, spell_of
from savage_rules.engine.card import Block, Blocks, Card, Heading, Pair, Part, Span, Text
from savage_rules.engine.card_parts import bold, button, foot, head, labelled, overrides, with_commas
from savage_rules.engine.replies import TopicReply
from savage_rules.engine.view import View, signed
from savage_rules.features.campaign.card_parts import (
    head_of,
    level_text,
    lot_name,
    money_text,
    names_listed,
    ship_name,
    spell_text,
    stowed_text,
    trait_roll_parts,
)
from savage_rules.features.campaign.characters import party_of
from savage_rules.features.campaign.crew import crew_figure
from savage_rules.features.campaign.glow_cards import gains_text
from savage_rules.features.campaign.rulings import Cast, Learned, MindChange
from savage_rules.features.campaign.trade_cards import market_lines
from savage_rules.figure import Figure, SceneId
from savage_rules.settings import names_of


def mind_change_card(change: MindChange, view: View) -> Card:
    _, listed = view.translate, names_listed(change.named, view)
    match change.field:
        case "madness":
            line = labelled(view.field("madness"), level_text(change.number_given, view))
        case "charisma":
            line = labelled(view.field("charisma"), signed(change.number_given))
        case "advances":
            line = labelled(_("Advances"), listed or _("none"))
        case "arcane":
            line = labelled(_("Source of power"), listed or _("as on the sheet"))
    return Card("character", [head_of(change, view, change.figure), line, *foot(change, view)], change.undone)


def character_card(reply: TopicReply, view: View) -> Card:
    figure = view.state.figure(reply.subject or "")
    assert figure
    mind = view.state.ledger.campaign.mind(figure.person)
    blocks = [
        Heading(figure.who),
        *(_madness_lines(figure, mind, view) if view.rules.glow.enabled else ()),
        _powers_part(figure, mind, view) if view.rules.trappings.enabled else None,
    ]
    return Card("character", blocks)


def _madness_lines(figure: Figure, mind: CharacterState, view: View) -> Iterator[Block]:
    _, level = view.translate, level_of(mind.madness, view.rules.glow)
    yield labelled(view.field("madness"), level_text(mind.madness, view))
    if level.penalty:
        penalty = _("{penalty} to these and their skills:", penalty=signed(level.penalty))
        yield Text([penalty, with_commas(map(view.trait, level.attributes))], "detail")
    if level.gains:
        yield Text(gains_text(level, view), "detail")
    when_sane = _("{charisma} before madness", charisma=signed(mind.charisma)) if level.charisma else None
    yield labelled(view.field("charisma"), signed(mind.charisma + level.charisma), when_sane)
    suspended = suspended_edges(mind, view.rules.glow)
    for edge in figure.sheet.edge_items:
        if edge.key in mind.advances:
            yield labelled(edge.name, _("suspended") if edge.key in suspended else _("an advance"))


def _powers_part(figure: Figure, mind: CharacterState, view: View) -> Part | None:
    """List a character's powers, each with a button that casts it. Those the table has dropped are left out."""
    _, rules = view.translate, view.rules.trappings
    source = source_of(figure.sheet, rules)
    powers = [one for one in mind.powers if one.power in rules.powers and one.trapping in ("", *rules.kinds)]
    if not (source or powers):
        return None
    lines = [
        labelled(_("Source of power"), view.name(names_of(source, rules.sources)) if source else "—"),
        labelled(_("Power Points"), str(figure.sheet.power_points)),
    ]
    for known in powers:
        spell, typed = (
            spell_of(known, rules),
            f'"{figure.id}" {known.power} trapping={known.trapping or "none"}',
        )
        casts = button(view.name(spell.names), "cast", rest=typed)
        lines.append(Pair(Span("chips", casts), bold(spell_text(spell, view))))
    return Part(lines)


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
        "A trapping is chosen for good, and fixes the cost, damage and AP. The cost is paid whatever the roll."
    )
    return [*overrides(ruling, view), Text(rule), *trait_roll_parts(ruling, view, live=False)]


def ledger_card(reply: TopicReply, view: View) -> Card:
    _, books, rules = view.translate, view.state.ledger.campaign, view.rules
    blocks = [
        Heading(bold(_("Ledger")), bold(_("Day {day}", day=books.day))),
        *(_island_and_purse(books, view) if rules.trade.enabled else ()),
        *(_ship_parts(books, view) if rules.trade.enabled or rules.crews.enabled else ()),
        *([_days_part(books, view), _party_part(reply.subject, view)] if rules.glow.enabled else ()),
    ]
    return Card("ledger", blocks)


def _island_and_purse(books: Campaign, view: View) -> Iterator[Block]:
    _, island = view.translate, view.name(books.island.name) if books.island else None
    if books.at_sea:
        yield labelled(_("Island"), _("at sea, out of {island}", island=island) if island else _("at sea"))
    else:
        yield labelled(_("Island"), island or "—")
        yield from market_lines(books.island, view) if books.island else ()
    yield labelled(_("Purse"), money_text(books.purse, view))
    if books.relics:
        yield labelled(_("Relics found"), str(books.relics))


def _ship_parts(books: Campaign, view: View) -> Iterator[Part]:
    """Show each ship with its hold, beginning with the one in use."""
    _, has_trade = view.translate, view.rules.trade.enabled
    for ship in reversed(list(books.ships.values())):
        in_use = _("in use") if ship is books.ship and len(books.ships) > 1 else ""
        hold = _hold_lines(books, ship.key, view) if has_trade else ()
        yield Part([labelled(ship_name(ship, view.language), in_use), *hold])
    if has_trade and not books.ships:
        yield Part(_hold_lines(books, "", view))


def _hold_lines(books: Campaign, ship_key: str, view: View) -> list[Block]:
    _ = view.translate
    lots = (
        Pair(
            f"{lot_name(lot, view)} × {view.amount(lot.spaces)}", money_text(lot.value, view), is_detail=True
        )
        for lot in books.aboard(ship_key)
    )
    return [labelled(_("Hold, in spaces"), stowed_text(books, ship_key, view)), *lots]


def _days_part(books: Campaign, view: View) -> Part:
    _ = view.translate
    next_roll = _("next roll in {days}", days=days_to_roll(books.sailed, view.rules.glow))
    lines = [
        labelled(_("Days since the last rest"), str(books.day - books.rested_on)),
        labelled(_("Of those, under sail"), str(books.sailed), next_roll),
    ]
    return Part(lines)


def _party_part(scene: SceneId | None, view: View) -> Part:
    _, crew = view.translate, crew_figure(view.state, view.state.ledger.campaign.ship)
    party = [figure for figure in party_of(view.state, scene) if view.to_gm or not figure.hidden]
    lines = [
        Text(bold(view.field("madness"))),
        *(labelled(figure.who, level_text(figure.sheet.madness, view)) for figure in party),
        None if party else Text(_("Nobody is on the heroes’ side."), "detail"),
        labelled(name_of(crew.who, view.language), level_text(crew.sheet.madness, view)) if crew else None,
    ]
    return Part(lines)
