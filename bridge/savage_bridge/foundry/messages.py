"""What the module forwards: Foundry's own values, in its own units."""

from typing import Annotated, Any, Literal

from pydantic import Field

from savage_bridge.foundry.combats import CombatsMessage as CombatsMessage
from savage_bridge.foundry.fields import (
    LONGEST_PATH as LONGEST_PATH,
    MOST_TOKENS as MOST_TOKENS,
    MOST_WALLS as MOST_WALLS,
    Footprint,
    Id as Id,
    Message as Message,
    Pixels,
    Text as Text,
)
from savage_rules.dice import MOST_DICE


class UserData(Message):
    id: Id
    name: Text = ""
    gm: bool = False


class Position(Message):
    x: Pixels
    y: Pixels
    elevation: Pixels = 0
    width: Footprint = 1
    height: Footprint = 1
    level: Id | None = None


class Waypoint(Position):
    action: Text = "walk"
    teleport: bool = False


class TokenData(Message):
    uuid: Id
    scene: Id
    name: Text
    position: Position
    hidden: bool = False
    disposition: int = -1
    owners: list[Id] = []
    linked: bool = True
    # Read apart, by `sheets.py`, so that one odd sheet costs only its own token.
    actor: dict[str, Any] | None = None


class WallData(Message):
    id: Id
    c: Annotated[list[Pixels], Field(min_length=4, max_length=4)]
    move: int = 20
    sight: int = 20
    door: int = 0
    ds: int = 0
    levels: list[Id] = []


class GridData(Message):
    type: int
    size: Annotated[float, Field(ge=1, le=1e5)]
    distance: Annotated[float, Field(ge=1e-6)] = 1
    diagonals: int = 0


class SceneMessage(Message):
    type: Literal["scene"]
    id: Id
    name: Text = ""
    grid: GridData
    width: Pixels | None = None
    height: Pixels | None = None
    tokens: Annotated[list[TokenData], Field(max_length=MOST_TOKENS)]
    walls: Annotated[list[WallData], Field(max_length=MOST_WALLS)]


class SceneDeletedMessage(Message):
    type: Literal["scene_deleted"]
    id: Id


class WallsMessage(Message):
    type: Literal["walls"]
    scene: Id
    changed: Annotated[list[WallData], Field(max_length=MOST_WALLS)] = []
    deleted: Annotated[list[Id], Field(max_length=MOST_WALLS)] = []


class TokensMessage(Message):
    type: Literal["tokens"]
    tokens: Annotated[list[TokenData], Field(max_length=MOST_TOKENS)]
    echo: bool = False


class CharacterData(Message):
    uuid: Id
    name: Text
    owners: list[Id] = []
    actor: dict[str, Any]


class CharactersMessage(Message):
    """The players' characters: all of them, or those that have changed."""

    type: Literal["characters"]
    characters: Annotated[list[CharacterData], Field(max_length=MOST_TOKENS)]
    whole: bool = False
    echo: bool = False


class TokenDeletedMessage(Message):
    type: Literal["token_deleted"]
    uuid: Id


class MoveMessage(Message):
    type: Literal["move"]
    token: Id
    method: Text = "api"
    path: Annotated[list[Waypoint], Field(min_length=2, max_length=LONGEST_PATH)]


class DieData(Message):
    sides: Annotated[int, Field(ge=1, le=1000)]
    faces: Annotated[list[Annotated[int, Field(ge=1, le=1000)]], Field(min_length=1, max_length=100)]
    number: Annotated[int, Field(ge=1, le=100)] = 1
    wild: bool = False
    label: Text = ""


class ModifierData(Message):
    label: Text = ""
    value: float | Text | None = None
    ignore: bool = False


class RollTag(Message):
    """Noted on the roller's client, since the system's message names neither skill nor weapon."""

    token: Id | None = None
    name: Text = ""
    swid: Text = ""
    weapon: Id | None = None
    targets: list[Id] = []
    labels: dict[Text, Text] = {}


class RollMessage(Message):
    type: Literal["roll"]
    user: UserData
    kind: Literal["trait", "running", "damage"]
    token: Id | None = None
    unlinked: bool = False
    """Whether that token has a sheet of its own."""
    actor: Id | None = None
    tag: RollTag | None = None
    targets: list[Id] = []
    dice: Annotated[list[DieData], Field(min_length=1, max_length=MOST_DICE)]
    modifiers: Annotated[list[ModifierData], Field(max_length=100)] = []
    total: Annotated[float, Field(ge=-1e6, le=1e6)]
    ap: Annotated[int, Field(ge=0, le=1000)] | None = None
    reroll: bool = False
    whisper: list[UserData] = []
    to_every_gm: bool = False
    blind: bool = False


class Examination(Message):
    """What the speaking tab saw when a GM typed `/sb doctor`."""

    versions: dict[Text, Text] = {}
    modules: list[Text] = []
    found: int = 0
    missing: list[Text] = []
    no_sample: list[Text] = []
    heard: list[Text] = []
    unheard: list[Text] = []
    errors: list[Text] = []
    deals_itself: bool = False
    path: int | None = None
    """How many places Foundry makes of a straight move of three squares."""
    # Read apart, since what is wrong with them is the answer.
    token: dict[str, Any] | None = None
    roll: dict[str, Any] | None = None
    module_rolls: list[dict[str, Any]] = []
    """The latest card of each roll module."""


class CommandMessage(Message):
    type: Literal["command"]
    user: UserData
    text: Text
    scene: Id | None = None
    selected: list[Id] = []
    targeted: list[Id] = []
    examination: Examination | None = None


class DamageTakenMessage(Message):
    type: Literal["damage_taken"]
    user: UserData
    token: Id
    total: float | None = None


class PairedMessage(Message):
    type: Literal["paired"]
    scene: Id | None = None


Observation = (
    SceneMessage
    | SceneDeletedMessage
    | WallsMessage
    | TokensMessage
    | CharactersMessage
    | TokenDeletedMessage
    | CombatsMessage
    | MoveMessage
    | RollMessage
    | DamageTakenMessage
    | PairedMessage
)
