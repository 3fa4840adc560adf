"""What the referee decides. A ruling carries its reasons: cards, `why` and scenarios read the same value."""

from savage_rules.figure import Who
from savage_rules.referee.rulings.base import (
    Act as Act,
    Numbered as Numbered,
    Override as Override,
    RulingId as RulingId,
    Try as Try,
    TurnKey as TurnKey,
    Write as Write,
)
from savage_rules.referee.rulings.campaign import (
    Arrival as Arrival,
    Booked as Booked,
    Cargo as Cargo,
    Cast as Cast,
    Correction as Correction,
    Deal as Deal,
    Exposure as Exposure,
    Learned as Learned,
    MadnessRoll as MadnessRoll,
    MindChange as MindChange,
    PartyChoice as PartyChoice,
    Purchase as Purchase,
    Quest as Quest,
    Rest as Rest,
    Sailing as Sailing,
    Sale as Sale,
    Search as Search,
    ShipChange as ShipChange,
    Unloading as Unloading,
    Voyage as Voyage,
)
from savage_rules.referee.rulings.fight import (
    Area as Area,
    Band as Band,
    Hold as Hold,
    Initiative as Initiative,
    InitiativeRoll as InitiativeRoll,
    Interrupt as Interrupt,
    Kit as Kit,
    KitChange as KitChange,
    Phase as Phase,
    Recovery as Recovery,
    Reload as Reload,
    Shake as Shake,
    SideChange as SideChange,
)
from savage_rules.referee.rulings.movement import (
    FreeAttack as FreeAttack,
    Idle as Idle,
    IdleCause as IdleCause,
    Move as Move,
    Problem as Problem,
    Running as Running,
    Walk as Walk,
)
from savage_rules.referee.rulings.passing import (
    Diagnosis as Diagnosis,
    Distance as Distance,
    Export as Export,
    Notice as Notice,
    Passing as Passing,
    Refusal as Refusal,
    Reply as Reply,
    Reversal as Reversal,
    RulesNews as RulesNews,
    Threats as Threats,
)
from savage_rules.referee.rulings.rolls import (
    Action as Action,
    Attack as Attack,
    Damage as Damage,
    Moment as Moment,
    Roll as Roll,
    TraitRoll as TraitRoll,
    Untargeted as Untargeted,
)

Kept = (
    Move
    | FreeAttack
    | Idle
    | Attack
    | TraitRoll
    | Untargeted
    | Action
    | Damage
    | SideChange
    | KitChange
    | Reload
    | Shake
    | Recovery
    | Initiative
    | Phase
    | Hold
    | Interrupt
    | Area
    | Booked
    | Cast
    | Sailing
)
Spoken = Distance | Threats | Refusal | Notice | Reply | Reversal | RulesNews | Export | Diagnosis
Exportable = Move | FreeAttack | Attack | Damage
Ruling = Kept | Spoken


def subject_of(ruling: Kept) -> Who | None:
    """The figure whose doing it was, if it was one figure's."""
    match ruling:
        case FreeAttack() | Roll() | Untargeted() | Damage():
            return ruling.by
        case Area():
            return ruling.caster
        case _:
            figure: Who | None = getattr(ruling, "figure", None)
            return figure
