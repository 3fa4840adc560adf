"""The `/sb` commands between fights."""

from savage_bridge.chat import character_readers as mind, trade_readers as trade
from savage_bridge.chat.verb import verbs
from savage_rules.language.translation import N_

_ANY = ("glow", "crews", "trade")

CAMPAIGN_VERBS = {
    **verbs(("ledger", "", N_("Shows where the campaign stands."), trade.ledger), sections=_ANY),
    **verbs(("day", "N|+N", N_("Sets the calendar, or lets days pass."), trade.day), gm=True, sections=_ANY),
    **verbs(
        ("character", "[FIGURE]", N_("Shows what the server keeps for a character."), mind.character),
        sections=("glow", "trappings"),
    ),
    **verbs(
        ("glow", "[FIGURE|party|crew] HOURS", N_("Rolls for a day’s exposure."), mind.glow),
        (
            "voyage",
            "DAYS [sailed] [entertainer=FIGURE]",
            N_("Sails for some days, and rolls what falls due."),
            mind.voyage,
        ),
        ("rest", "DAYS", N_("Rests on an island with amusements."), mind.rest),
        ("party", "FIGURE,FIGURE|all", N_("Names who rolls for the party."), mind.party),
        ("madness", "[FIGURE|crew] LEVEL", N_("Sets a character’s madness."), mind.madness),
        (
            "charisma",
            "[FIGURE] N",
            N_("Sets a character’s Charisma, before madness."),
            mind.charisma,
        ),
        (
            "advances",
            "[FIGURE] EDGE,EDGE|none",
            N_("Marks the Edges that were gained by advancement."),
            mind.advances,
        ),
        gm=True,
        sections=("glow",),
    ),
    **verbs(
        ("sail", "[SHIP]", N_("Makes the crew’s roll and the captain’s."), trade.sail), sections=("crews",)
    ),
    **verbs(
        (
            "ship",
            "[NAME] [size=S] [needs=N] [crew=d6:8,none:1,FIGURE] [captain=FIGURE]"
            " [gunners=N] [trawlers=N] [hold=N] [lost]",
            N_("Records or changes a ship, and makes it the one in use."),
            trade.ship,
        ),
        gm=True,
        sections=("crews", "trade"),
    ),
    **verbs(
        ("buy", "[FIGURE] GOODS SPACES [together]", N_("Buys trade goods."), trade.buy),
        (
            "sell",
            "[FIGURE] [salvage|GOODS] [together]",
            N_("Sells the hold, or a part of it, on one roll."),
            trade.sell,
        ),
        ("sell-item", "PRICE [ITEM]", N_("Sells a single item."), trade.sell_item),
        (
            "find",
            "[FIGURE] RARITY [small] [for=ITEM,ITEM] [together]",
            N_("Searches the market for gear."),
            trade.find,
        ),
        sections=("trade",),
    ),
    **verbs(
        ("island", "NAME [surplus=GOODS] [short=GOODS]", N_("Arrives at an island."), trade.island),
        ("salvage", "GRADE [goods=GOODS]", N_("Rolls salvage into the hold."), trade.salvage),
        (
            "unload",
            "GOODS|all [to=SHIP]",
            N_("Leaves cargo behind, or moves it to another ship."),
            trade.unload,
        ),
        (
            "purse",
            "COGS|add=COGS|spend=COGS [for=TEXT]",
            N_("Sets or changes the party’s purse."),
            trade.purse,
        ),
        gm=True,
        sections=("trade",),
    ),
    **verbs(
        ("cast", "[FIGURE] POWER [TARGET] [trapping=T]", N_("Casts a power, at its fixed cost."), mind.cast),
        sections=("trappings",),
    ),
    **verbs(
        (
            "learn",
            "[FIGURE] POWER [trapping=T]",
            N_("Teaches a power, with its trapping for good."),
            mind.learn,
        ),
        ("arcane", "[FIGURE] SOURCE|none", N_("Sets a character’s source of power."), mind.arcane),
        (
            "power",
            "NAME [cost=N] [damage=2d6] [ap=N] [range=12/24/48]",
            N_("Adds or changes a power."),
            mind.define("powers"),
        ),
        (
            "trapping",
            "NAME [cost=N] [damage=2d6] [ap=N]",
            N_("Adds or changes a trapping."),
            mind.define("kinds"),
        ),
        (
            "source",
            "NAME [skill=S] [allows=T,T] [forbids=T,T]",
            N_("Adds or changes a source of power."),
            mind.define("sources"),
        ),
        gm=True,
        sections=("trappings",),
    ),
}
