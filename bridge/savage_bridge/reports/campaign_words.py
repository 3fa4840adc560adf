"""What each of the campaign's entries is about, for the log and for the ledger's spreadsheet."""

from collections.abc import Iterable
from functools import partial

from savage_rules.campaign.books import Named
from savage_rules.campaign.crews import is_crew
from savage_rules.features.campaign.posting import taken_by
from savage_rules.features.campaign.rulings import (
    Arrival,
    CampaignEntry,
    Cargo,
    Correction,
    Deal,
    Exposure,
    Learned,
    MadnessRoll,
    MindChange,
    PartyChoice,
    Purchase,
    Sale,
    Search,
    ShipChange,
    Voyage,
)
from savage_rules.figure import Who
from savage_rules.language import words
from savage_rules.language.translation import N_, amount_in, name_in, translate

_SAME_WEEK = N_("in the same week")


def name_of(who: Who, language: str) -> str:
    """Name a figure, or a ship's unnamed crew, which is stored under the name of its ship."""
    if not is_crew(who.id):
        return who.name
    _ = partial(translate, language)
    return _("Crew") if who.name == "crew" else _("Crew of {ship}", ship=who.name)


def what_of(ruling: CampaignEntry, language: str) -> str:
    """Name the goods, the people or the outcome that an entry is about."""
    names = [
        one if isinstance(one, str) else name_in(language, one) for one in _things(ruling, language) if one
    ]
    if isinstance(ruling, Deal) and ruling.shares_week:
        names.append(translate(language, _SAME_WEEK))
    return ", ".join(names)


def _things(ruling: CampaignEntry, language: str) -> Iterable[Named | str | None]:
    _ = partial(translate, language)
    match ruling:
        case MadnessRoll():
            return [_(words.RESULTS[ruling.outcome])]
        case Exposure():
            return [_("{hours} h", hours=amount_in(language, ruling.hours))]
        case Voyage() if ruling.captains_outcome:
            length = f"{ruling.planned} × {amount_in(language, ruling.factor)}"
            return [f"{_(words.RESULTS[ruling.captains_outcome])}: {length}"]
        case MindChange(field="madness" | "charisma"):
            return [f"{_(words.FIELDS[ruling.field])} {ruling.number_given}"]
        case MindChange():
            return ruling.named or [_(words.RESULTS["none"])]
        case PartyChoice():
            return [who.name for who in ruling.figures]
        case Learned():
            return [name_in(language, ruling.spell.names)]
        case ShipChange():
            return [ruling.ship.name, _("Lost, with all its cargo.") if ruling.lost else None]
        case Arrival():
            return [ruling.island.name]
        case Correction():
            return [ruling.reason]
        case Cargo():
            return [ruling.grade, ruling.goods, _(words.FIELDS["relic"]) if ruling.relic else None]
        case Search():
            return [ruling.rarity, *ruling.items, f"{_(words.FIELDS['found'])}: {ruling.found}"]
        case Purchase():
            return [ruling.goods]
        case Sale(partial=True):
            return [*(lot.goods or lot.grade for lot in taken_by(ruling)), _("a part of the hold")]
        case _:
            return [getattr(ruling, "item", ""), *(lot.goods or lot.grade for lot in taken_by(ruling))]
