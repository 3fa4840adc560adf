"""A roll module's chat message, as our module forwards it."""

from typing import Annotated, Literal

from pydantic import Field

from savage_bridge.foundry.messages import Id, Ids, Message, Text, TextByText, Unread, UserData, Users


class TraitName(Message):
    name: Text = ""
    swid: Text = ""


class UsedItem(Message):
    id: Id
    type: Text = ""
    """Empty when the actor does not have the item."""


class ModuleRollMessage(Message):
    type: Literal["module_roll"]
    module: Literal["betterrolls-swade2", "swade-tools"]
    version: Text = ""
    missing: Text = ""
    """The field without which the card's roll could not be found."""
    message: Annotated[Id, Field(pattern=r"^[^|:]+$")]
    kind: Text
    """The module's own name or number for this kind of card."""
    user: UserData
    """Who Foundry says rolled, which need not be the card's author."""
    author: UserData | None = None
    token: Id | None = None
    actor: Id | None = None
    speaker: Id | None = None
    """A guess at the token, for when the card names only the actor."""
    trait: TraitName | None = None
    item: UsedItem | None = None
    vehicle: bool = False
    targets: Ids = Field(default_factory=list)
    attempt: Annotated[int, Field(ge=0)] = 0
    """Above 0 for a reroll."""
    late: bool = False
    """The roll has been reported, and this adds its target."""
    # Read apart, by `better_rolls.py`, so that an odd roll still gets advice.
    roll: Unread | None = None
    labels: TextByText = Field(default_factory=dict)
    """Translation keys, by their text in the roller's language."""
    whisper: Users = Field(default_factory=list)
    to_every_gm: bool = False
    blind: bool = False

    @property
    def title(self) -> str:
        """The module as a GM knows it, with its version."""
        name = {"betterrolls-swade2": "Better Rolls 2", "swade-tools": "SWADE Tools"}[self.module]
        return f"{name} ({self.version[:20]})" if self.version else name
