"""The records of the rulings and the replies."""

from savage_rules.engine.kind import subject_of
from savage_rules.engine.replies import Notice, Refusal, Reversal, TopicReply
from savage_rules.engine.ruling import Act, Attempt, Override, Ruling, Write
from savage_rules.features.actions.rulings import Action
from savage_rules.features.areas import Area
from savage_rules.features.attacks.rulings import Attack, Moment, Untargeted
from savage_rules.features.campaign.rulings import (
    Arrival,
    Cargo,
    Cast,
    Correction,
    Deal,
    Exposure,
    Learned,
    MadnessRoll,
    MarketSearch,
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
from savage_rules.features.damage.rulings import Damage
from savage_rules.features.distance import Distance
from savage_rules.features.doctor import Diagnosis
from savage_rules.features.export import Export
from savage_rules.features.free_attacks.rulings import FreeAttack, Idle
from savage_rules.features.gear import KitChange
from savage_rules.features.holds.rulings import Hold, Interrupt
from savage_rules.features.house_rules.commands import RulesNews
from savage_rules.features.movement.rulings import Move, Running, Walk
from savage_rules.features.reload import Reload
from savage_rules.features.shaken.rulings import Recovery, Shake
from savage_rules.features.sides import SideChange
from savage_rules.features.threats import Threats
from savage_rules.features.trait_rolls.rulings import Roll, TraitRoll
from savage_rules.features.turns.rulings import Initiative, InitiativeRoll, Phase

__all__ = [
    "Act",
    "Action",
    "Area",
    "Arrival",
    "Attack",
    "Attempt",
    "Cargo",
    "Cast",
    "Correction",
    "Damage",
    "Deal",
    "Diagnosis",
    "Distance",
    "Export",
    "Exposure",
    "FreeAttack",
    "Hold",
    "Idle",
    "Initiative",
    "InitiativeRoll",
    "Interrupt",
    "KitChange",
    "Learned",
    "MadnessRoll",
    "MarketSearch",
    "MindChange",
    "Moment",
    "Move",
    "Notice",
    "Override",
    "PartyChoice",
    "Phase",
    "Purchase",
    "Recovery",
    "Refusal",
    "Reload",
    "Rest",
    "Reversal",
    "Roll",
    "RulesNews",
    "Ruling",
    "Running",
    "Sailing",
    "Sale",
    "Search",
    "Shake",
    "ShipChange",
    "SideChange",
    "Threats",
    "TopicReply",
    "TraitRoll",
    "Unloading",
    "Untargeted",
    "Voyage",
    "Walk",
    "Write",
    "subject_of",
]
