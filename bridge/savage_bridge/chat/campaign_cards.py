"""What the campaign's templates need besides their rulings."""

from savage_rules.campaign.books import named_row
from savage_rules.campaign.glow import level_of, suspended_edges
from savage_rules.campaign.trappings import source_of, spell_of
from savage_rules.engine.kind import values_of
from savage_rules.engine.state import State
from savage_rules.features.campaign.rulings import CampaignEntry, Cast, Sailing, Voyage
from savage_rules.features.trait_rolls.rulings import Roll
from savage_rules.figure import FigureId

BetweenFights = CampaignEntry | Cast | Sailing


def campaign_context(ruling: BetweenFights, state: State) -> dict[str, object]:
    withdrawn = ruling.withdrawn if isinstance(ruling, Voyage) else ()
    rolls = [
        (roll, values_of(state, roll))
        for roll in state.ledger.rulings.values()
        if isinstance(roll, Roll)
        and roll.cause == ruling.id
        and roll.within
        and roll.id not in withdrawn
        and (ruling.undone or not roll.undone)
    ]
    voyage = next((one for one in state.answers_to(ruling) if isinstance(one, Voyage)), None)
    return {"rolls": rolls, "voyage": voyage, "books": state.books_after[ruling.id]}


def character_context(state: State, figure_id: FigureId) -> dict[str, object]:
    figure, rules = state.figure(figure_id), state.rules
    assert figure
    mind, magic = state.ledger.campaign.mind(figure.person), rules.trappings
    source, suspended = source_of(figure.sheet, magic), suspended_edges(mind, rules.glow)
    return {
        "figure": figure,
        "rules": rules,
        "mind": mind,
        "level": level_of(mind.madness, rules.glow),
        "advances": [
            (edge.name, edge.key in suspended)
            for edge in figure.sheet.edge_items
            if edge.key in mind.advances
        ],
        "source": source and named_row(source, magic.sources),
        "spells": [
            (known, spell_of(known, magic))
            for known in mind.powers
            if known.power in magic.powers and known.trapping in ("", *magic.kinds)
        ],
    }
