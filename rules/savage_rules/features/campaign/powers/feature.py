"""The declaration of powers."""

from collections.abc import Iterator

from savage_rules.campaign.books import Campaign
from savage_rules.campaign.settings import TrappingRules
from savage_rules.engine.feature import Feature
from savage_rules.engine.kind import Kind, Replaying, no_action, own_fields
from savage_rules.engine.overriding import Numbers, Overriding
from savage_rules.engine.ruling import Write
from savage_rules.engine.settings import Settings
from savage_rules.engine.state import State
from savage_rules.engine.summary import stated
from savage_rules.engine.verb import Verb
from savage_rules.engine.view import View
from savage_rules.features.campaign.powers.cards import casting_card, learned_card, why_power
from savage_rules.features.campaign.powers.commands import (
    CastPower,
    DefineRow,
    Learn,
    read_cast,
    read_learn,
    row_reader,
)
from savage_rules.features.campaign.powers.powers import cast, learn
from savage_rules.features.campaign.powers.rulings import Cast, Learned
from savage_rules.features.campaign.powers.sentences import POWER_REFUSALS
from savage_rules.features.campaign.shared.entries import WITH_ITS_ROLL, EntryKind, entry_summary
from savage_rules.features.house_rules.changes import define_row
from savage_rules.language.translation import N_, name_in
from savage_rules.record import replace


def _posted(books: Campaign, learned: Learned) -> Campaign:
    mind = books.mind(learned.person)
    powers = tuple(dict.fromkeys((*mind.powers, learned.known)))
    return books.with_mind(learned.person, replace(mind, powers=powers))


def _points_spent(casting: Cast, _state: State) -> Iterator[Write]:
    if casting.cost:
        yield Write(figure=casting.figure.id, what="power_points", amount=-casting.cost, item=casting.pool)


_OF_A_CASTING: Overriding[Cast] = Overriding(
    values=lambda casting, _state: {"cost": casting.cost},
    rejudge=lambda casting, _state: replace(
        casting, cost=int(casting.overridden.get("cost", casting.spell.cost))
    ),
    allowed=lambda casting, _field, _state: Numbers(high=casting.points_before),
)


def _trappings_in_words(_own: TrappingRules, view: View) -> Iterator[str]:
    _ = view.translate
    yield _("A trapping is chosen for good, and fixes the cost, damage and AP.")


FEATURE = Feature(
    settings=(
        Settings(
            key="trappings",
            title=N_("Trappings"),
            model=TrappingRules,
            in_words=_trappings_in_words,
            between_fights=True,
        ),
    ),
    verbs=(
        Verb(
            name="cast",
            arguments="[FIGURE] POWER [TARGET] [trapping=T]",
            summary=N_("Casts a power, at its fixed cost."),
            who="anyone",
            needs=("trappings",),
            between_fights=True,
            read=read_cast,
            makes=CastPower,
            run=cast,
        ),
        Verb(
            name="learn",
            arguments="[FIGURE] POWER [trapping=T]",
            summary=N_("Teaches a power, with its trapping for good."),
            who="gm",
            needs=("trappings",),
            between_fights=True,
            read=read_learn,
            makes=Learn,
            run=learn,
        ),
        Verb(
            name="power",
            arguments="NAME [cost=N] [damage=2d6] [ap=N] [range=12/24/48]",
            summary=N_("Adds or changes a power."),
            who="gm",
            needs=("trappings",),
            between_fights=True,
            read=row_reader("powers"),
            makes=DefineRow,
            run=define_row,
        ),
        Verb(
            name="trapping",
            arguments="NAME [cost=N] [damage=2d6] [ap=N]",
            summary=N_("Adds or changes a trapping."),
            who="gm",
            needs=("trappings",),
            between_fights=True,
            read=row_reader("kinds"),
            makes=DefineRow,
            run=define_row,
        ),
        Verb(
            name="source",
            arguments="NAME [skill=S] [allows=T,T] [forbids=T,T]",
            summary=N_("Adds or changes a source of power."),
            who="gm",
            needs=("trappings",),
            between_fights=True,
            read=row_reader("sources"),
            makes=DefineRow,
            run=define_row,
        ),
    ),
    rulings=(
        EntryKind(
            record=Learned,
            card=learned_card,
            why=why_power,
            title=N_("new power"),
            parties=lambda r: (r.figure,),
            facts={
                "figure": lambda r: r.figure.id,
                "power": lambda r: r.known.power,
                "trapping": lambda r: r.known.trapping,
            },
            action=no_action,
            posted=_posted,
            about=lambda r, language: [name_in(language, r.spell.names)],
            summary=entry_summary,
            labels={"damage": N_("Damage")},
            replaying=Replaying(
                also_compared={
                    "cost": lambda r: r.spell.cost,
                    "damage": lambda r: r.spell.damage,
                    "ap": lambda r: r.spell.ap,
                }
            ),
        ),
        Kind(
            record=Cast,
            card=casting_card,
            why=why_power,
            title=N_("casting"),
            parties=lambda r: (r.figure,),
            facts={
                "figure": lambda r: r.figure.id,
                **own_fields("cost"),
                "damage": lambda r: r.spell.damage,
                "ap": lambda r: r.spell.ap,
            },
            action=no_action,
            writes=_points_spent,
            overriding=_OF_A_CASTING,
            undoing=WITH_ITS_ROLL,
            rests_on_a_roll=True,
            labels={"damage": N_("Damage")},
            summary=lambda r, language: [name_in(language, r.spell.names), *stated(r, language)],
        ),
    ),
    refusals=POWER_REFUSALS,
)
