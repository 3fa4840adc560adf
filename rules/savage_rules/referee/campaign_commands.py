"""The records of the commands between fights."""

from savage_rules.features.campaign.character_changes import ChangeMind
from savage_rules.features.campaign.character_sheet import ShowCharacter
from savage_rules.features.campaign.corrections import Correct
from savage_rules.features.campaign.exposure import Expose
from savage_rules.features.campaign.islands import Arrive
from savage_rules.features.campaign.ledger import ShowLedger
from savage_rules.features.campaign.market.commands import Buy, Find, SellHold, SellItem
from savage_rules.features.campaign.party import NameParty
from savage_rules.features.campaign.powers.commands import CastPower, DefineRow, Learn
from savage_rules.features.campaign.rest import TakeRest
from savage_rules.features.campaign.salvage import Salvage
from savage_rules.features.campaign.ships.commands import FitShip, Sail
from savage_rules.features.campaign.unloading import Unload
from savage_rules.features.campaign.voyages.commands import MakeVoyage

__all__ = [
    "Arrive",
    "Buy",
    "CastPower",
    "ChangeMind",
    "Correct",
    "DefineRow",
    "Expose",
    "Find",
    "FitShip",
    "Learn",
    "MakeVoyage",
    "NameParty",
    "Sail",
    "Salvage",
    "SellHold",
    "SellItem",
    "ShowCharacter",
    "ShowLedger",
    "TakeRest",
    "Unload",
]
