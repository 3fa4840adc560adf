"""What people can tell the referee to do. Names are already resolved to ids."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from savage_rules.figure import Figure, FigureId, Posture, SceneId, Side
from savage_rules.grid.place import Square
from savage_rules.modifiers import Modifiers
from savage_rules.presets import Setting
from savage_rules.record import record
from savage_rules.referee.campaign_commands import CampaignCommand


@record
class Ref:
    """A ruling's number. Buttons add the revision that they were drawn at, so a stale click is refused."""

    number: str
    revision: int | None = None


@record
class Help:
    verb: Literal["help"] = "help"
    topic: str | None = None


@record
class Why:
    verb: Literal["why"] = "why"
    ref: Ref | None = None
    figure: FigureId | None = None


@record
class Status:
    verb: Literal["status"] = "status"
    scene: SceneId | None = None


@record
class ShowRules:
    verb: Literal["show_rules"] = "show_rules"
    section: str | None = None


@record
class ChangeRule:
    verb: Literal["change_rule"] = "change_rule"
    key: str
    """A dotted setting, or `preset`."""
    value: Setting


@record
class SetSide:
    verb: Literal["side"] = "side"
    figure: FigureId
    side: Side


@record
class Pause:
    verb: Literal["pause"] = "pause"
    paused: bool


@record
class Set:
    verb: Literal["set"] = "set"
    ref: Ref | None = None
    field: str
    value: int | float | str
    reason: str = ""


@record
class Undo:
    verb: Literal["undo"] = "undo"
    ref: Ref | None = None
    field: str | None = None
    """Take back only the latest override of this field."""


@record
class Redo:
    verb: Literal["redo"] = "redo"


@record
class Answer:
    """Strike or pass. With neither a ruling nor a figure, it answers for all the GM's figures."""

    verb: Literal["answer"] = "answer"
    strike: bool
    ref: Ref | None = None
    figure: FigureId | None = None


@record
class Provoke:
    verb: Literal["provoke"] = "provoke"
    figure: FigureId
    target: FigureId


@record
class CountIt:
    verb: Literal["count"] = "count"
    ref: Ref | None = None


@record
class Reveal:
    verb: Literal["reveal"] = "reveal"
    ref: Ref | None = None


@record
class TakePosture:
    verb: Literal["posture"] = "posture"
    figure: FigureId
    posture: Posture


@record
class Run:
    verb: Literal["run"] = "run"
    figure: FigureId


@record
class DeclareActions:
    verb: Literal["actions"] = "actions"
    figure: FigureId
    count: int


@record
class Measure:
    verb: Literal["distance"] = "distance"
    figure: FigureId
    target: FigureId


@record
class RollAttack:
    verb: Literal["attack"] = "attack"
    figure: FigureId
    target: FigureId
    weapon: str | None = None
    wild: bool = False


@record
class ChooseTarget:
    verb: Literal["target"] = "target"
    ref: Ref | None = None
    target: FigureId


@record
class RollTrait:
    verb: Literal["roll"] = "roll"
    figure: FigureId
    trait: str


@record
class RollDamage:
    verb: Literal["damage"] = "damage"
    ref: Ref | None = None


@record
class Soak:
    verb: Literal["soak"] = "soak"
    ref: Ref | None = None
    figure: FigureId | None = None


@record
class Apply:
    verb: Literal["apply"] = "apply"
    ref: Ref | None = None


@record
class Benny:
    verb: Literal["benny"] = "benny"
    ref: Ref | None = None
    figure: FigureId | None = None


@record
class MakeShaken:
    verb: Literal["shake"] = "shake"
    figure: FigureId
    magic: bool = False
    rounds: int | None = None


@record
class Unshake:
    verb: Literal["unshake"] = "unshake"
    figure: FigureId
    magic: bool = False
    benny: bool = False
    ref: Ref | None = None


@record
class RollInitiative:
    verb: Literal["initiative"] = "initiative"
    scene: SceneId | None = None
    ambush: Side | None = None
    fight: str | None = None


@record
class EndPhase:
    verb: Literal["end_phase"] = "end_phase"
    ref: Ref | None = None


@record
class SetHold:
    verb: Literal["hold"] = "hold"
    figure: FigureId
    action: str
    when: str


@record
class FireHold:
    verb: Literal["fire"] = "fire"
    ref: Ref | None = None
    figure: FigureId | None = None
    enemy: FigureId | None = None


@record
class RollInterrupt:
    verb: Literal["interrupt"] = "interrupt"
    ref: Ref | None = None
    figure: FigureId | None = None
    enemy: FigureId | None = None


@record
class Extract:
    verb: Literal["extract"] = "extract"
    ref: Ref | None = None
    figure: FigureId | None = None


@record
class PutBack:
    verb: Literal["put_back"] = "put_back"
    ref: Ref | None = None


@record
class PlaceArea:
    verb: Literal["area"] = "area"
    size: str
    scene: SceneId | None = None
    caster: FigureId | None = None
    at: Square | None = None
    on: FigureId | None = None


@record
class ShowArea:
    verb: Literal["show_area"] = "show_area"
    ref: Ref


@record
class ShowThreats:
    verb: Literal["threats"] = "threats"
    figure: FigureId


@record
class ReloadWeapon:
    verb: Literal["reload"] = "reload"
    figure: FigureId
    weapon: str | None = None


@record
class SetPack:
    verb: Literal["pack"] = "pack"
    figure: FigureId
    weight: float


@record
class DropPack:
    verb: Literal["drop_pack"] = "drop_pack"
    figure: FigureId
    dropped: bool


@record
class SetSpecialities:
    verb: Literal["speciality"] = "speciality"
    figure: FigureId
    skill: str
    groups: tuple[str, ...]


@record
class DescribeWeapon:
    verb: Literal["weapon"] = "weapon"
    figure: FigureId
    weapon: str
    group: str | None = None
    reach: int | None = None
    pump: bool | None = None


@record
class ExportRuling:
    verb: Literal["export"] = "export"
    ref: Ref | None = None
    anonymous: bool = False


@record
class Finding:
    """Something that was noticed about the tabletop. The referee only passes it on."""

    what: str
    warning: bool = False
    details: Mapping[str, str] = field(default_factory=dict)
    figure: Figure | None = None
    modifiers: Modifiers = ()


@record
class CheckUp:
    verb: Literal["doctor"] = "doctor"
    findings: tuple[Finding, ...] = ()


@record
class Unreadable:
    """A line that could not be made into a command. The referee answers with the refusal."""

    verb: Literal["unreadable"] = "unreadable"
    reason: str
    details: Mapping[str, str] = field(default_factory=dict)


Command = (
    Help
    | Why
    | Status
    | ShowRules
    | ChangeRule
    | SetSide
    | Pause
    | Set
    | Undo
    | Redo
    | Answer
    | Provoke
    | CountIt
    | Reveal
    | TakePosture
    | Run
    | DeclareActions
    | Measure
    | RollAttack
    | ChooseTarget
    | RollTrait
    | RollDamage
    | Soak
    | Apply
    | Benny
    | MakeShaken
    | Unshake
    | RollInitiative
    | EndPhase
    | SetHold
    | FireHold
    | RollInterrupt
    | Extract
    | PutBack
    | PlaceArea
    | ShowArea
    | ShowThreats
    | ReloadWeapon
    | SetPack
    | DropPack
    | SetSpecialities
    | DescribeWeapon
    | ExportRuling
    | CheckUp
    | CampaignCommand
    | Unreadable
)
