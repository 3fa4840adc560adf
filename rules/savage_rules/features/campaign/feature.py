"""The declaration of the campaign."""

from collections.abc import Iterator
from typing import Any

from savage_rules.campaign.crews import is_crew
from savage_rules.decimals import plain_number
from savage_rules.engine.audience import User, reply_to
from savage_rules.engine.events import CharactersSeen
from savage_rules.engine.feature import Feature, On
from savage_rules.engine.kind import Kind, amount_fields, no_action, nobody, own_fields
from savage_rules.engine.overriding import YES_OR_NO, Allowed, Numbers, Overriding, Value
from savage_rules.engine.replies import TopicReply
from savage_rules.engine.ruling import Ruling, Write
from savage_rules.engine.showing import Change, Showing
from savage_rules.engine.state import State
from savage_rules.engine.transaction import Transaction
from savage_rules.engine.undoing import Undoing
from savage_rules.engine.verb import Verb
from savage_rules.features.bennies import REROLLED
from savage_rules.features.campaign import (
    cargo,
    character_readers,
    characters,
    madness,
    market,
    powers,
    ships,
    trade_readers,
)
from savage_rules.features.campaign.card_parts import why_by_the_gm
from savage_rules.features.campaign.character_cards import (
    casting_card,
    character_card,
    learned_card,
    ledger_card,
    mind_change_card,
    why_power,
)
from savage_rules.features.campaign.commands import (
    Arrive,
    Buy,
    CastPower,
    ChangeMind,
    Correct,
    DefineRow,
    Expose,
    Find,
    FitShip,
    Learn,
    MakeVoyage,
    NameParty,
    Sail,
    Salvage,
    SellHold,
    SellItem,
    ShowCharacter,
    ShowLedger,
    TakeRest,
    Unload,
)
from savage_rules.features.campaign.glow_cards import (
    exposure_card,
    madness_card,
    party_card,
    rest_card,
    voyage_card,
    why_exposure,
    why_madness,
    why_rest,
    why_voyage,
)
from savage_rules.features.campaign.posting import posted
from savage_rules.features.campaign.rulings import (
    Arrival,
    CampaignEntry,
    Cargo,
    Cast,
    Correction,
    Exposure,
    Learned,
    MadnessRoll,
    MindChange,
    PartyChoice,
    Purchase,
    Rest,
    Sailing,
    Sale,
    Search,
    ShipChange,
    Unloading,
    Voyage,
)
from savage_rules.features.campaign.settling import settle
from savage_rules.features.campaign.ship_cards import sailing_card, ship_card, why_ship
from savage_rules.features.campaign.trade_cards import (
    arrival_card,
    correction_card,
    purchase_card,
    sale_card,
    salvage_card,
    search_card,
    unloading_card,
    why_purchase,
    why_sale,
    why_salvage,
    why_search,
)
from savage_rules.features.house_rules.changes import define_row
from savage_rules.features.trait_rolls.cards import SHOWING_A_ROLL
from savage_rules.features.trait_rolls.parts import (
    ROLL_FACTS,
    bennies_spent,
    overriding_of_roll,
    roll_as_action,
    roll_values,
)
from savage_rules.features.trait_rolls.rulings import Roll
from savage_rules.figure import Figure
from savage_rules.grid.diagonals import tidy
from savage_rules.language.translation import N_
from savage_rules.record import replace

_ALLOWED: dict[str, Allowed] = {
    "cogs": Numbers(high=cargo.MOST_COGS),
    "value": Numbers(high=cargo.MOST_COGS, fractions=True),
    "spaces": Numbers(high=ships.MOST_ABOARD, fractions=True),
    "relic": YES_OR_NO,
}
_DECIDES = {"found": ["spaces", "cogs"], "spaces": ["value", "cogs"]}


def _numbers(*fields: str) -> Overriding[Any]:
    """Let the GM override these fields. The results follow when the books are settled."""

    def value_of(ruling: Ruling, field: str) -> Value:
        value = getattr(ruling, field)
        return ("yes" if value else "no") if isinstance(value, bool) else tidy(float(value))

    return Overriding(
        values=lambda ruling, _state: {field: value_of(ruling, field) for field in fields},
        rejudge=lambda ruling, _state: ruling,
        allowed=lambda _ruling, field, _state: _ALLOWED.get(field, Numbers(high=ships.MOST_ABOARD)),
        decides=lambda field: _DECIDES.get(field, []),
    )


def _figure_or_crew(figure: str) -> str:
    return "crew" if is_crew(figure) else figure


def _show_ledger(transaction: Transaction, user: User, command: ShowLedger) -> None:
    transaction.write(TopicReply(topic="ledger", subject=command.scene, audience=reply_to(user)))


def _show_character(transaction: Transaction, user: User, command: ShowCharacter) -> None:
    transaction.write(
        TopicReply(
            topic="character",
            subject=transaction.own_figure(user, command.figure).id,
            audience=reply_to(user),
        )
    )


def _with_other_books(change: Change) -> Iterator[Ruling]:
    """Yield the rulings after which the purse, the hold or the day is no longer what it was."""
    if any(isinstance(entry, CampaignEntry) and entry.revision for entry in change.entries):
        for key, ruling in change.after.ledger.rulings.items():
            if (
                isinstance(ruling, CampaignEntry)
                and change.before.books_after.get(key) != change.after.books_after[key]
            ):
                yield ruling


def _points_spent(casting: Cast, _state: State) -> Iterator[Write]:
    if casting.cost:
        yield Write(figure=casting.figure.id, what="power_points", amount=-casting.cost, item=casting.pool)


def _on_characters_seen(transaction: Transaction, event: CharactersSeen) -> None:
    for figure in () if event.echo else event.figures:
        characters.restore_icon(transaction, figure)


def _on_figure_changed(transaction: Transaction, before: Figure, after: Figure, echo: bool) -> None:
    if before.statuses != after.statuses and not echo:
        characters.restore_icon(transaction, after)


_OF_A_ROLL: Overriding[MadnessRoll] = overriding_of_roll(
    lambda roll: roll_values(roll) | {"level": roll.level}
)
_OF_MADNESS = replace(
    _OF_A_ROLL,
    allowed=lambda roll, field, state: (
        Numbers(high=roll.last_level) if field == "level" else _OF_A_ROLL.allowed(roll, field, state)
    ),
)
_OF_A_CASTING: Overriding[Cast] = Overriding(
    values=lambda casting, _state: {"cost": casting.cost},
    rejudge=lambda casting, _state: replace(
        casting, cost=int(casting.overridden.get("cost", casting.spell.cost))
    ),
    allowed=lambda casting, _field, _state: Numbers(high=casting.points_before),
)
_WITH_ITS_ROLL: Undoing[Any] = Undoing(needs=lambda follower: isinstance(follower, Roll))


FEATURE = Feature(
    verbs=(
        Verb(
            name="ledger",
            arguments="",
            summary=N_("Shows where the campaign stands."),
            who="anyone",
            needs=("glow", "crews", "trade"),
            between_fights=True,
            read=trade_readers.ledger,
            makes=ShowLedger,
            run=_show_ledger,
        ),
        Verb(
            name="day",
            arguments="N|+N",
            summary=N_("Sets the calendar, or lets days pass."),
            who="gm",
            needs=("glow", "crews", "trade"),
            between_fights=True,
            read=trade_readers.day,
            makes=Correct,
            run=cargo.correct,
            covers=lambda command: command.field == "day",
        ),
        Verb(
            name="character",
            arguments="[FIGURE]",
            summary=N_("Shows what the server keeps for a character."),
            who="anyone",
            needs=("glow", "trappings"),
            between_fights=True,
            read=character_readers.character,
            makes=ShowCharacter,
            run=_show_character,
        ),
        Verb(
            name="glow",
            arguments="[FIGURE|party|crew] HOURS",
            summary=N_("Rolls for a day’s exposure."),
            who="gm",
            needs=("glow",),
            between_fights=True,
            read=character_readers.glow,
            makes=Expose,
            run=madness.expose,
        ),
        Verb(
            name="voyage",
            arguments="DAYS [sailed] [entertainer=FIGURE]",
            summary=N_("Sails for some days, and rolls what falls due."),
            who="gm",
            needs=("glow",),
            between_fights=True,
            read=character_readers.voyage,
            makes=MakeVoyage,
            run=madness.voyage,
        ),
        Verb(
            name="rest",
            arguments="DAYS",
            summary=N_("Rests on an island with amusements."),
            who="gm",
            needs=("glow",),
            between_fights=True,
            read=character_readers.rest,
            makes=TakeRest,
            run=madness.rest,
        ),
        Verb(
            name="party",
            arguments="FIGURE,FIGURE|all",
            summary=N_("Names who rolls for the party."),
            who="gm",
            needs=("glow",),
            between_fights=True,
            read=character_readers.party,
            makes=NameParty,
            run=characters.name_party,
        ),
        Verb(
            name="madness",
            arguments="[FIGURE|crew] LEVEL",
            summary=N_("Sets a character’s madness."),
            who="gm",
            needs=("glow",),
            between_fights=True,
            read=character_readers.madness,
            makes=ChangeMind,
            run=characters.change_mind,
            covers=lambda command: command.field == "madness",
        ),
        Verb(
            name="charisma",
            arguments="[FIGURE] N",
            summary=N_("Sets a character’s Charisma, before madness."),
            who="gm",
            needs=("glow",),
            between_fights=True,
            read=character_readers.charisma,
            makes=ChangeMind,
            run=characters.change_mind,
            covers=lambda command: command.field == "charisma",
        ),
        Verb(
            name="advances",
            arguments="[FIGURE] EDGE,EDGE|none",
            summary=N_("Marks the Edges that were gained by advancement."),
            who="gm",
            needs=("glow",),
            between_fights=True,
            read=character_readers.advances,
            makes=ChangeMind,
            run=characters.change_mind,
            covers=lambda command: command.field == "advances",
        ),
        Verb(
            name="sail",
            arguments="[SHIP]",
            summary=N_("Makes the crew’s roll and the captain’s."),
            who="anyone",
            needs=("crews",),
            between_fights=True,
            read=trade_readers.sail,
            makes=Sail,
            run=ships.sail,
        ),
        Verb(
            name="ship",
            arguments=(
                "[NAME] [size=S] [needs=N] [crew=d6:8,none:1,FIGURE] [captain=FIGURE]"
                " [gunners=N] [trawlers=N] [hold=N] [lost]"
            ),
            summary=N_("Records or changes a ship, and makes it the one in use."),
            who="gm",
            needs=("crews", "trade"),
            between_fights=True,
            read=trade_readers.ship,
            makes=FitShip,
            run=ships.fit,
        ),
        Verb(
            name="buy",
            arguments="[FIGURE] GOODS SPACES [together]",
            summary=N_("Buys trade goods."),
            who="anyone",
            needs=("trade",),
            between_fights=True,
            read=trade_readers.buy,
            makes=Buy,
            run=market.buy,
        ),
        Verb(
            name="sell",
            arguments="[FIGURE] [salvage|GOODS] [together]",
            summary=N_("Sells the hold, or a part of it, on one roll."),
            who="anyone",
            needs=("trade",),
            between_fights=True,
            read=trade_readers.sell,
            makes=SellHold,
            run=market.sell_hold,
        ),
        Verb(
            name="sell-item",
            arguments="PRICE [ITEM]",
            summary=N_("Sells a single item."),
            who="anyone",
            needs=("trade",),
            between_fights=True,
            read=trade_readers.sell_item,
            makes=SellItem,
            run=market.sell_item,
        ),
        Verb(
            name="find",
            arguments="[FIGURE] RARITY [small] [for=ITEM,ITEM] [together]",
            summary=N_("Searches the market for gear."),
            who="anyone",
            needs=("trade",),
            between_fights=True,
            read=trade_readers.find,
            makes=Find,
            run=market.find,
        ),
        Verb(
            name="island",
            arguments="NAME [surplus=GOODS] [short=GOODS]",
            summary=N_("Arrives at an island."),
            who="gm",
            needs=("trade",),
            between_fights=True,
            read=trade_readers.island,
            makes=Arrive,
            run=market.arrive,
        ),
        Verb(
            name="salvage",
            arguments="GRADE [goods=GOODS]",
            summary=N_("Rolls salvage into the hold."),
            who="gm",
            needs=("trade",),
            between_fights=True,
            read=trade_readers.salvage,
            makes=Salvage,
            run=cargo.salvage,
        ),
        Verb(
            name="unload",
            arguments="GOODS|all [to=SHIP]",
            summary=N_("Leaves cargo behind, or moves it to another ship."),
            who="gm",
            needs=("trade",),
            between_fights=True,
            read=trade_readers.unload,
            makes=Unload,
            run=cargo.unload,
        ),
        Verb(
            name="purse",
            arguments="COGS|add=COGS|spend=COGS [for=TEXT]",
            summary=N_("Sets or changes the party’s purse."),
            who="gm",
            needs=("trade",),
            between_fights=True,
            read=trade_readers.purse,
            makes=Correct,
            run=cargo.correct,
            covers=lambda command: command.field == "purse",
        ),
        Verb(
            name="cast",
            arguments="[FIGURE] POWER [TARGET] [trapping=T]",
            summary=N_("Casts a power, at its fixed cost."),
            who="anyone",
            needs=("trappings",),
            between_fights=True,
            read=character_readers.cast,
            makes=CastPower,
            run=powers.cast,
        ),
        Verb(
            name="learn",
            arguments="[FIGURE] POWER [trapping=T]",
            summary=N_("Teaches a power, with its trapping for good."),
            who="gm",
            needs=("trappings",),
            between_fights=True,
            read=character_readers.learn,
            makes=Learn,
            run=powers.learn,
        ),
        Verb(
            name="arcane",
            arguments="[FIGURE] SOURCE|none",
            summary=N_("Sets a character’s source of power."),
            who="gm",
            needs=("trappings",),
            between_fights=True,
            read=character_readers.arcane,
            makes=ChangeMind,
            run=characters.change_mind,
            covers=lambda command: command.field == "arcane",
        ),
        Verb(
            name="power",
            arguments="NAME [cost=N] [damage=2d6] [ap=N] [range=12/24/48]",
            summary=N_("Adds or changes a power."),
            who="gm",
            needs=("trappings",),
            between_fights=True,
            read=character_readers.define("powers"),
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
            read=character_readers.define("kinds"),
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
            read=character_readers.define("sources"),
            makes=DefineRow,
            run=define_row,
        ),
    ),
    rulings=(
        Kind(
            record=MadnessRoll,
            card=madness_card,
            why=why_madness,
            showing=SHOWING_A_ROLL,
            title=N_("madness"),
            parties=lambda r: (r.by,),
            facts={
                "figure": lambda r: _figure_or_crew(r.by.id),
                **own_fields("level", "occasion"),
                **ROLL_FACTS,
            },
            action=roll_as_action,
            posted=posted,
            writes=bennies_spent,
            overriding=_OF_MADNESS,
            undoing=Undoing(acts=REROLLED),
        ),
        Kind(
            record=Exposure,
            card=exposure_card,
            why=why_exposure,
            title=N_("exposure"),
            parties=nobody,
            facts={**own_fields("hours")},
            action=no_action,
            posted=posted,
        ),
        Kind(
            record=Voyage,
            card=voyage_card,
            why=why_voyage,
            title=N_("voyage"),
            parties=nobody,
            facts={**own_fields("days", "sailed"), "overloaded": lambda r: [who.id for who in r.overloaded]},
            action=no_action,
            posted=posted,
            overriding=replace(
                _numbers("days"), allowed=lambda _trip, _field, _state: Numbers(high=madness.LONGEST_SPAN)
            ),
        ),
        Kind(
            record=Rest,
            card=rest_card,
            why=why_rest,
            title=N_("rest"),
            parties=nobody,
            facts={**own_fields("days")},
            action=no_action,
            posted=posted,
        ),
        Kind(
            record=MindChange,
            card=mind_change_card,
            why=why_by_the_gm,
            title=N_("character"),
            parties=lambda r: (r.figure,),
            facts={"figure": lambda r: _figure_or_crew(r.figure.id), **own_fields("field")},
            action=no_action,
            posted=posted,
        ),
        Kind(
            record=PartyChoice,
            card=party_card,
            why=why_by_the_gm,
            title=N_("party"),
            parties=nobody,
            facts={"figures": lambda r: [who.id for who in r.figures]},
            action=no_action,
            posted=posted,
        ),
        Kind(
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
            posted=posted,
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
            undoing=_WITH_ITS_ROLL,
            rests_on_a_roll=True,
        ),
        Kind(
            record=ShipChange,
            card=ship_card,
            why=why_ship,
            title=N_("ship"),
            parties=nobody,
            facts={
                "name": lambda r: r.ship.name,
                "hands": lambda r: r.muster.counted,
                "die": lambda r: r.muster.sides or 0,
                "poor_crew": lambda r: r.muster.penalty,
            },
            action=no_action,
            posted=posted,
        ),
        Kind(
            record=Sailing,
            card=sailing_card,
            why=why_ship,
            showing=replace(
                SHOWING_A_ROLL,
                dice=lambda roll: [*filter(None, [roll.crew_throw]), *SHOWING_A_ROLL.dice(roll)],
            ),
            title=N_("sailing"),
            parties=lambda r: (r.by,),
            facts={"figure": lambda r: r.by.id, **own_fields("crew_total"), **ROLL_FACTS},
            action=roll_as_action,
            writes=bennies_spent,
            overriding=overriding_of_roll(),
            undoing=Undoing(acts=REROLLED),
        ),
        Kind(
            record=Arrival,
            card=arrival_card,
            why=why_by_the_gm,
            title=N_("arrival"),
            parties=nobody,
            facts={
                "name": lambda r: r.island.name.names[0],
                "surplus": lambda r: [goods.key for goods in r.island.surplus],
                "short": lambda r: [goods.key for goods in r.island.short],
            },
            action=no_action,
            posted=posted,
        ),
        Kind(
            record=Correction,
            card=correction_card,
            why=why_by_the_gm,
            title=N_("correction"),
            parties=nobody,
            facts={**own_fields("field", "amount")},
            action=no_action,
            posted=posted,
        ),
        Kind(
            record=Cargo,
            card=salvage_card,
            why=why_salvage,
            showing=Showing(dice=lambda find: [(find.die,), (find.relic_die,)]),
            title=N_("salvage"),
            parties=nobody,
            facts={**amount_fields("spaces", "value"), **own_fields("relic")},
            action=no_action,
            posted=posted,
            overriding=_numbers("value", "spaces", "relic"),
        ),
        Kind(
            record=Unloading,
            card=unloading_card,
            why=why_by_the_gm,
            title=N_("unloading"),
            parties=nobody,
            facts={"spaces": lambda r: plain_number(sum(lot.spaces for lot in r.lots))},
            action=no_action,
            posted=posted,
        ),
        Kind(
            record=Sale,
            card=sale_card,
            why=why_sale,
            title=N_("sale"),
            parties=lambda r: (r.figure,) if r.figure else (),
            facts={**own_fields("cogs", "days")},
            action=no_action,
            posted=posted,
            overriding=_numbers("cogs", "days"),
            undoing=_WITH_ITS_ROLL,
            rests_on_a_roll=True,
        ),
        Kind(
            record=Search,
            card=search_card,
            why=why_search,
            showing=Showing(dice=lambda search: [(search.die,)] if search.die else []),
            title=N_("search"),
            parties=lambda r: (r.figure,) if r.figure else (),
            facts={**own_fields("found", "days"), "items": lambda r: list(r.items[: r.found])},
            action=no_action,
            posted=posted,
            overriding=_numbers("found", "days"),
            undoing=_WITH_ITS_ROLL,
            rests_on_a_roll=True,
        ),
        Kind(
            record=Purchase,
            card=purchase_card,
            why=why_purchase,
            showing=Showing(dice=lambda search: [(search.die,)] if search.die else []),
            title=N_("purchase"),
            parties=lambda r: (r.figure,) if r.figure else (),
            facts={**amount_fields("spaces"), **own_fields("cogs", "days", "found")},
            action=no_action,
            posted=posted,
            overriding=_numbers("spaces", "cogs", "found", "days"),
            undoing=_WITH_ITS_ROLL,
            rests_on_a_roll=True,
        ),
    ),
    topics={"ledger": ledger_card, "character": character_card},
    events=(On(event=CharactersSeen, do=_on_characters_seen),),
    on_figure_changed=_on_figure_changed,
    after_command=settle,
    after_event=lambda transaction, _event: characters.show_changed_minds(transaction, transaction.before),
    stale_cards=_with_other_books,
)
